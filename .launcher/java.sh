# shellcheck shell=bash
# Finds Java 25 and Maven, or installs them into the user's cache.

tool_cache=${XDG_CACHE_HOME:-~/.cache}/natgrad

# locate_java TOOL: sets JAVA_HOME to a Java 25 that has this tool.
locate_java() {
  local home on_path
  on_path=$(command -v "$1") && on_path=$(readlink -f "$on_path")
  for home in "${JAVA_HOME:-}" "${on_path%/bin/"$1"}" /usr/lib/jvm/* /opt/java/* ~/.sdkman/candidates/java/* \
    ~/.jdks/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home "$tool_cache/jdk/lib/jvm"; do
    if [ -x "$home/bin/$1" ] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      export JAVA_HOME=$home
      return
    fi
  done
  return 1
}

# install_into_cache FOLDER PACKAGE...
install_into_cache() {
  local folder=$tool_cache/$1 manager
  shift
  for manager in micromamba mamba conda; do
    if command -v "$manager" >/dev/null; then
      echo "Installing $1 into $folder with $manager." >&2
      "$manager" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" </dev/null >&2 &&
        return
    fi
  done
  return 1
}

# ask_to_install WHAT BREW_PACKAGE APT_PACKAGE SDKMAN_CANDIDATE
ask_to_install() {
  local line="curl -s https://get.sdkman.io | bash && . ~/.sdkman/bin/sdkman-init.sh && sdk install $4"
  if [ -d ~/.sdkman/bin ]; then
    line="sdk install $4"
  elif command -v brew >/dev/null; then
    line="brew install $2"
  elif apt-cache show "$3" >/dev/null 2>&1; then
    line="sudo apt-get install $3"
  fi
  printf 'Natgrad needs %s. Install it with:\n  %s\n' "$1" "$line" >&2
  exit 1
}

# require_java jdk|jre: sets JAVA_HOME.
require_java() {
  local tool=java what="Java 25"
  if [ "$1" = jdk ]; then
    tool=javac what="JDK 25"
  fi
  # Batch jobs often have no locale, and Java could then open no file whose name goes beyond ASCII.
  if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then
    export LC_ALL=C.UTF-8
  fi
  locate_java $tool || { install_into_cache jdk openjdk=25 && locate_java $tool; } ||
    ask_to_install "$what" openjdk@25 "openjdk-25-$1" "java 25-tem"
}

# Puts mvn on the PATH.
require_maven() {
  PATH=$PATH:~/.sdkman/candidates/maven/current/bin:$tool_cache/maven/bin
  command -v mvn >/dev/null || install_into_cache maven maven || ask_to_install Maven maven maven maven
}
