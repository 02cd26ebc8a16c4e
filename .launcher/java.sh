# shellcheck shell=bash
# Finds JDK 25 and Maven, or installs them into the user's cache.

tool_cache=${XDG_CACHE_HOME:-$HOME/.cache}/natgrad

is_jdk_25() {
  [ -x "$1/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."]' "$1/release"
}

locate_jdk() {
  local home on_path
  on_path=$(command -v javac) && on_path=$(readlink -f "$on_path")
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /opt/java/* "$HOME"/.sdkman/candidates/java/* \
    "$HOME"/.jdks/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home "$tool_cache/jdk/lib/jvm"; do
    if is_jdk_25 "$home"; then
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
      "$manager" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 && return
    fi
  done
  return 1
}

# ask_to_install WHAT BREW_PACKAGE APT_PACKAGE SDKMAN_CANDIDATE
ask_to_install() {
  local line="curl -s https://get.sdkman.io | bash && . ~/.sdkman/bin/sdkman-init.sh && sdk install $4"
  if [ -d "$HOME/.sdkman/bin" ]; then
    line="sdk install $4"
  elif command -v brew >/dev/null; then
    line="brew install $2"
  elif apt-cache show "$3" >/dev/null 2>&1; then
    line="sudo apt-get install $3"
  fi
  printf 'Natgrad needs %s. Install it with:\n  %s\n' "$1" "$line" >&2
  exit 1
}

# Sets JAVA_HOME.
require_jdk() {
  locate_jdk || { install_into_cache jdk openjdk=25 && locate_jdk; } ||
    ask_to_install "JDK 25" openjdk@25 openjdk-25-jdk "java 25-tem"
}

# Puts mvn on the PATH.
require_maven() {
  PATH=$PATH:$HOME/.sdkman/candidates/maven/current/bin:$tool_cache/maven/bin
  command -v mvn >/dev/null || install_into_cache maven maven || ask_to_install Maven maven maven maven
}
