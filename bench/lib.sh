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

# Compiles bench/jmh/NAME.java against Kiln's jar, and runs JMH on it with the remaining arguments.
jmh() {
  local name=$1 work=bench/target/jmh artifact
  shift
  "$kiln" --version >/dev/null
  for artifact in org.openjdk.jmh:jmh-core:1.37 org.openjdk.jmh:jmh-generator-annprocess:1.37 \
    net.sf.jopt-simple:jopt-simple:5.0.4 org.apache.commons:commons-math3:3.6.1; do
    compgen -G "$work/lib/$(cut -d: -f2 <<<"$artifact")-*" >/dev/null ||
      mvn -q -B -N org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy \
        -Dartifact="$artifact" -DoutputDirectory="$work/lib" >&2
  done
  local classpath="$work/$name:$work/lib/*:cli/target/kiln.jar"
  rm -rf "${work:?}/$name"
  "${java}c" -processorpath "$(echo "$work"/lib/*.jar | tr ' ' :)" -cp "$classpath" -d "$work/$name" "bench/jmh/$name.java"
  "$java" -cp "$classpath" org.openjdk.jmh.Main "$name" "$@"
}
