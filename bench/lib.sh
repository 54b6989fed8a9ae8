# Shared by the scripts here. Sourcing it moves to the checkout's top folder.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
kiln=${KILN:-./kiln}
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
corpus=../shared/corpus

# Installs an npm tool of ../shared/tools under bench/target, once, and prints its folder.
npm_tool() {
  local folder=$PWD/bench/target/$1
  if [[ ! -e $folder/.installed ]]; then
    rm -rf "$folder"
    mkdir -p bench/target
    cp -r "../shared/tools/$1" "$folder"
    chmod -R u+w "$folder"
    (cd "$folder" && npm install --silent --no-audit --no-fund && touch .installed) >&2
  fi
  echo "$folder"
}

# Usage: jars FOLDER GROUP:ARTIFACT:VERSION... Fetches those that the folder lacks.
jars() {
  local artifact
  for artifact in "${@:2}"; do
    compgen -G "$1/$(cut -d: -f2 <<<"$artifact")-*" >/dev/null ||
      mvn -q -B -N org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
        -Dartifact="$artifact" -DoutputDirectory="$1" >&2
  done
}

# Compiles bench/jmh/NAME.java against Kiln's jar, or that in $jar, and runs JMH on it with the remaining arguments.
jmh() {
  local name=$1 work=bench/target/jmh
  shift
  "$kiln" --version >/dev/null
  jars "$work/lib" org.openjdk.jmh:jmh-core:1.37 org.openjdk.jmh:jmh-generator-annprocess:1.37 \
    net.sf.jopt-simple:jopt-simple:5.0.4 org.apache.commons:commons-math3:3.6.1
  local classpath="$work/$name:$work/lib/*:${jar:-cli/target/kiln.jar}"
  rm -rf "${work:?}/$name"
  "${java}c" -processorpath "$(echo "$work"/lib/*.jar | tr ' ' :)" -cp "$classpath" -d "$work/$name" "bench/jmh/$name.java"
  "$java" -cp "$classpath" org.openjdk.jmh.Main "$name" "$@"
}

# Times spine-libgdx, as a black box. The newest on Maven Central reads Spine 4.0.
spine_jvm() {
  local work=bench/target/spine-jvm
  jars "$work" com.esotericsoftware.spine:spine-libgdx:4.0.18.1 com.badlogicgames.gdx:gdx:1.13.5
  [[ -e $work/SpineJvm.class ]] || "${java}c" -cp "$work/*" -d "$work" ../shared/tools/spine-jvm/SpineJvm.java
  "$java" -cp "$work:$work/*" SpineJvm "$@"
}

# Builds release 1.0.0 from this repository's history, once, and prints the path of its jar.
release_jar() {
  local commit=875ff21
  local folder=bench/target/speed/$commit
  [[ -d $folder ]] || { mkdir -p "$folder" && git archive $commit | tar -xC "$folder"; }
  "$folder/kiln" --version >/dev/null
  echo "$folder/cli/target/kiln.jar"
}

# The median of a file's numbers.
median() { sort -g "$1" | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }
