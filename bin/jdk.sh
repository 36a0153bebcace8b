# shellcheck shell=bash
# Sourced by the scripts beside it. Finds a JDK of 25 or newer and exports JAVA_HOME.

# Reads the JDK's release file, which is much quicker than starting java to ask.
is_new_jdk() {
  local line
  [[ -x $1/bin/javac && -r $1/release ]] || return 1
  while IFS= read -r line; do
    if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
      ((BASH_REMATCH[1] >= 25))
      return
    fi
  done <"$1/release"
  return 1
}

find_jdk() {
  local home javac
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/jdk* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    {,"${HOME:-}"}/Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
    if is_new_jdk "$home"; then
      export JAVA_HOME=$home
      return
    fi
  done
  if javac=$(command -v javac) && javac=$(readlink -f "$javac") && is_new_jdk "${javac%/bin/javac}"; then
    export JAVA_HOME=${javac%/bin/javac}
    return
  fi
  echo "wick: no JDK of version 25 or newer was found." >&2
  echo "To fix: install one (Temurin 25, or your system's openjdk-25-jdk), or set JAVA_HOME to it." >&2
  return 1
}

# Runs Maven on the project in $root.
maven() {
  if ! command -v mvn >/dev/null; then
    echo "wick: Maven is needed for the build, and mvn is not on the PATH." >&2
    echo "To fix: install your system's maven package." >&2
    return 1
  fi
  # These flags keep Java 25 from warning about Maven's own libraries.
  (cd "${root:?}" && MAVEN_OPTS="--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS:-}" mvn --batch-mode "$@")
}
