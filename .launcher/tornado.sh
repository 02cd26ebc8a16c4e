# shellcheck shell=bash
# Finds TornadoVM's SDK and works out the JVM flags that start it.

tornado_sdk=${TORNADOVM_HOME:-~/.sdkman/candidates/tornadovm/current}
tornado_version=5.2.0-jdk25
tornado_api=$tornado_sdk/share/java/tornado/tornado-api-$tornado_version.jar

has_tornado() {
  [ -f "$tornado_api" ]
}

# Sets the array tornado_flags. The SDK's own list would put "." and its copies of JMH and JUnit on the module path,
# where they shadow ours.
set_tornado_flags() {
  local jar modules='' backend drivers='' package=uk.ac.manchester.tornado
  for jar in "$tornado_sdk"/share/java/tornado/{tornado-{api,runtime,annotation,drivers},asm,log4j,snmp4j,commons-math3,nativeimage}-*.jar; do
    modules=$modules${modules:+:}$jar
  done
  tornado_flags=("@$tornado_sdk/etc/exportLists/common-exports")
  for backend in opencl ptx cuda metal; do
    if [ -f "$tornado_sdk/share/java/tornado/tornado-drivers-$backend-$tornado_version.jar" ]; then
      drivers=$drivers${drivers:+,}tornado.drivers.$backend
      tornado_flags+=("@$tornado_sdk/etc/exportLists/$backend-exports")
    fi
  done
  tornado_flags+=(
    -XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI
    "-Djava.library.path=$tornado_sdk/lib"
    "--module-path=$modules"
    "--upgrade-module-path=$tornado_sdk/share/java/graalJars"
    "--add-modules=ALL-SYSTEM,tornado.runtime,tornado.annotation,tornado.drivers.common,$drivers"
    "--enable-native-access=$drivers"
    "-Dtornado.load.api.implementation=$package.runtime.tasks.TornadoTaskGraph"
    "-Dtornado.load.runtime.implementation=$package.runtime.TornadoCoreRuntime"
    "-Dtornado.load.tornado.implementation=$package.runtime.common.Tornado"
    "-Dtornado.load.annotation.implementation=$package.annotation.ASMClassVisitor"
    "-Dtornado.load.annotation.parallel=$package.api.annotations.Parallel"
  )
}
