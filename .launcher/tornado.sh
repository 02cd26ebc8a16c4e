# shellcheck shell=bash
# Finds TornadoVM's SDK and works out the JVM flags that start it.

tornado_version=5.2.0-jdk25
tornado_candidates=${SDKMAN_DIR:-~/.sdkman}/candidates/tornadovm

# SDKMAN points TORNADOVM_HOME at its default version, so that value is no choice of the user's.
if [ -n "${TORNADOVM_HOME:-}" ] && [ "${TORNADOVM_HOME%/}" != "$tornado_candidates/current" ]; then
  tornado_homes=("$TORNADOVM_HOME")
else
  tornado_homes=("$tornado_candidates/current" "$tornado_candidates"/*)
fi

# Sets tornado_sdk and tornado_driver. A JVM gets one driver, since one that fails to load takes the others with it.
# CUDA is the faster, if its libraries are there. If they are not and there is no OpenCL, Natgrad says which is missing.
find_tornado() {
  local choice home libraries
  for choice in cuda:loadable opencl:any cuda:any; do
    for home in "${tornado_homes[@]}"; do
      [ -f "$home/share/java/tornado/tornado-drivers-${choice%:*}-$tornado_version.jar" ] || continue
      if [ "${choice#*:}" = loadable ]; then
        libraries=$(ldd "$home/lib/libtornado-cuda.so" 2>&1) || continue
        [[ $libraries != *"not found"* ]] || continue
      fi
      tornado_sdk=$home tornado_driver=${choice%:*}
      return
    done
  done
}
tornado_sdk='' tornado_driver=''
find_tornado
# shellcheck disable=SC2034 # For the build.
tornado_api=$tornado_sdk/share/java/tornado/tornado-api-$tornado_version.jar

has_tornado() {
  [ -n "$tornado_sdk" ]
}

# Prints which SDKs were found, which one is needed, and how to get it.
why_no_tornado() {
  local home found='' build=opencl
  for home in "${tornado_homes[@]}"; do
    if [ -d "$home/share/java/tornado" ] && [ "$home" != "$tornado_candidates/current" ]; then
      found=$found${found:+, }${home##*/}
    fi
  done
  if command -v nvidia-smi >/dev/null; then
    build=cuda
  fi
  printf "A GPU needs TornadoVM's SDK %s for CUDA or OpenCL. " "$tornado_version"
  if [ "${tornado_homes[0]}" != "$tornado_candidates/current" ]; then
    echo "TORNADOVM_HOME is $TORNADOVM_HOME, which does not hold it. Change or unset that variable."
  else
    echo "Found ${found:-none}. Install it with: sdk install tornadovm $tornado_version-$build"
  fi
}

# Sets the array tornado_flags. The SDK's own list would put "." and its copies of JMH and JUnit on the module path,
# where they shadow ours.
set_tornado_flags() {
  local jar modules='' package=uk.ac.manchester.tornado
  for jar in "$tornado_sdk"/share/java/tornado/{tornado-{api,runtime,annotation,drivers-{common,"$tornado_driver"}},asm,log4j,snmp4j,commons-math3,nativeimage}-*.jar; do
    modules=$modules${modules:+:}$jar
  done
  # shellcheck disable=SC2034 # For the caller.
  tornado_flags=(
    "@$tornado_sdk/etc/exportLists/common-exports" "@$tornado_sdk/etc/exportLists/$tornado_driver-exports"
    -XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI
    "-Djava.library.path=$tornado_sdk/lib"
    "--module-path=$modules"
    "--upgrade-module-path=$tornado_sdk/share/java/graalJars"
    "--add-modules=ALL-SYSTEM,tornado.runtime,tornado.annotation,tornado.drivers.common,tornado.drivers.$tornado_driver"
    "--enable-native-access=tornado.drivers.$tornado_driver"
    "-Dtornado.load.api.implementation=$package.runtime.tasks.TornadoTaskGraph"
    "-Dtornado.load.runtime.implementation=$package.runtime.TornadoCoreRuntime"
    "-Dtornado.load.tornado.implementation=$package.runtime.common.Tornado"
    "-Dtornado.load.annotation.implementation=$package.annotation.ASMClassVisitor"
    "-Dtornado.load.annotation.parallel=$package.api.annotations.Parallel"
  )
}
