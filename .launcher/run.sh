# shellcheck shell=bash
# Builds a module when needed, and works out the JVM flags for running it. Needs $root, java.sh and tornado.sh.

# build_if_stale MODULE: also when TornadoVM's SDK has come or gone.
build_if_stale() {
  local target=${root:?}/$1/target wanted=cpu
  if has_tornado; then
    wanted=tornado
  fi
  if [ "$(cat "$target/built" 2>/dev/null)" = "$wanted" ] && [ -z "$(find "$root"/{pom.xml,src,kernels,"$1/src"} \
    \( -name target -o -name test \) -prune -o -type f -newer "$target/built" -print -quit)" ]; then
    return
  fi
  echo "Building Natgrad." >&2
  rm -rf "${target:?}/lib"
  "$root/build" --quiet -Dquick -Dmaven.test.skip=true --projects "$1" --also-make package >&2
  echo "$wanted" >"$target/built"
}

# set_run_flags cpu|any: sets the array flags. TornadoVM slows the start, so it is left out where it cannot be wanted.
set_run_flags() {
  local extra
  flags=(
    --add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
    # The kernels check their extents before they start, and the tests keep these checks on.
    -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0
    -XX:+UseParallelGC -XX:+UseTransparentHugePages -XX:MaxRAMPercentage=35
    # Garbage is a few gathers at a time, and a young generation left to grow would double the footprint.
    -XX:MaxNewSize=160m
    # Wavefields lie outside the heap, and the plan limits them.
    -XX:MaxDirectMemorySize=1024g
    -Djava.awt.headless=true
  )
  if [ "$1" = any ] && has_tornado; then
    set_tornado_flags
    flags+=("${tornado_flags[@]:?}")
  fi
  read -r -a extra <<<"${NATGRAD_JAVA_OPTS:-}"
  flags+=(${extra[@]+"${extra[@]}"})
  # Huge pages for the stored wavefields, where the C library is GNU's.
  export GLIBC_TUNABLES=${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1}
}
