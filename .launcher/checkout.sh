# shellcheck shell=bash
# Keeps a checkout's build up to date. Needs $root, $JAVA_HOME and tornado.sh.

# What a build would hold now.
wanted_backends() {
  if has_tornado; then echo tornado; else echo cpu; fi
}

# is_built MODULE: no source has changed since its last build, and TornadoVM's SDK has neither come nor gone.
is_built() {
  local stamp=$1/target/built
  [ "$(cat "${root:?}/$stamp" 2>/dev/null)" = "$(wanted_backends)" ] &&
    [ -z "$(cd "$root" && find pom.xml src kernels "$1" -name target -prune -o \
      \( -name pom.xml -o -path '*/src/main/*' \) -newer "$stamp" -print -quit)" ]
}

# build_if_stale MODULE: of the ranks that mpirun starts together, one builds and the others wait.
build_if_stale() {
  if ! is_built "$1"; then
    mkdir -p "$root/target"
    "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 "$root/.launcher/Locked.java" "$root/target/build.lock" \
      "$root/.launcher/rebuild" "$1" </dev/null >&2
  fi
}
