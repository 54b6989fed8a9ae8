# Makes projects of $1 copies of the demo in $work, and names a file to change and its replacement.
demo=fixtures/demo

make_pipeline() {
  mkdir -p "$work/sprites" "$work/rigs"
  for ((i = 1; i <= $1 / 2; i++)); do
    cp -R "$demo/images" "$work/sprites/c$i"
    cp "$demo/cinder.json" "$work/rigs/c$i.json"
  done
  cat >"$work/kiln.json" <<'JSON'
{"steps": [
  {"pack": "sprites/*", "skeleton": "rigs/{name}.json", "output": "out/atlas/{name}"},
  {"convert": "rigs/*.json", "atlas": "out/atlas/{name}.atlas", "output": "out/game/{name}"},
  {"thumbnails": "out/game/*/*.kiln", "output": "out/thumbnails", "renderer": "software"},
  {"validate": "out/game/*/*.kiln", "output": "out/reports/{name}.txt"}
]}
JSON
  changed=$work/sprites/c7/head.png replacement=$demo/images/cobalt/head.png
}

make_convert() {
  for ((i = 1; i <= $1; i++)); do
    mkdir -p "$work/rigs/c$i"
    cp "$demo"/cinder.{json,atlas,png} "$work/rigs/c$i"
  done
  echo '{"steps": [{"convert": "rigs/*/*.json", "output": "out"}]}' >"$work/kiln.json"
  sed 's/"length": 130/"length": 131/' "$demo/cinder.json" >"$work/edited"
  changed=$work/rigs/c7/cinder.json replacement=$work/edited
}
