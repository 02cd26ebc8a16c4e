# shellcheck shell=bash
# Works out the JVM's flags and starts it, for a checkout and for the archive. Needs $JAVA_HOME and tornado.sh.

# set_run_flags none|cpu|any: sets the array flags, for work that may need these backends. TornadoVM slows the start, and
# the Vector API makes the JVM print a warning that no option turns off, so each is left out where it cannot be wanted.
set_run_flags() {
  local extra
  flags=(
    --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
    -XX:+UseParallelGC -XX:MaxRAMPercentage=80
    # Garbage is a few gathers at a time, and a young generation left to grow would double the footprint.
    -XX:MaxNewSize=80m
    # Wavefields lie outside the heap, and the plan limits them.
    -XX:MaxDirectMemorySize=1024g
    # The JVM's own warnings would land among the results.
    -Xlog:disable -Xlog:all=warning:stderr
    -Djava.awt.headless=true
  )
  if [[ $OSTYPE = linux* ]]; then
    flags+=(-XX:+UseTransparentHugePages)
    # Huge pages for the stored wavefields, where the C library is GNU's.
    export GLIBC_TUNABLES=${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1}
  fi
  if [ "$1" != none ]; then
    # The kernels check their extents before they start, and the tests keep these checks on.
    flags+=(--add-modules=jdk.incubator.vector -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0)
  fi
  if [ "$1" = any ] && has_tornado; then
    set_tornado_flags
    flags+=("${tornado_flags[@]:?}")
  elif [ "$1" = any ]; then
    flags+=("-Dnatgrad.noSdk=$(why_no_tornado)")
  fi
  if [ -t 2 ]; then
    flags+=(-Dnatgrad.terminal=true)
  fi
  read -r -a extra <<<"${NATGRAD_JAVA_OPTS:-}"
  flags+=(${extra[@]+"${extra[@]}"})
}

# backends_for ARGUMENT...: prints the argument of set_run_flags for this command line.
backends_for() {
  local argument previous='' backends=any
  case ${1:-}:${2:-} in
    : | inspect:* | convert:* | generate-completion:* | reproduce:mixture | reproduce:pinn) echo none && return ;;
  esac
  for argument; do
    case $argument in
      --) break ;;
      -h | --help | -V | --version) echo none && return ;;
      --device=cpu) backends=cpu ;;
      cpu) [ "$previous" != --device ] || backends=cpu ;;
    esac
    previous=$argument
  done
  echo "$backends"
}

# run_natgrad FOLDER_OF_JARS ARGUMENT...
run_natgrad() {
  local jars=$1
  shift
  set_run_flags "$(backends_for "$@")"
  exec "$JAVA_HOME/bin/java" "${flags[@]}" -cp "$jars/*" natgrad.cli.Main "$@"
}
