# Shared by web-core and web-pixi: builds the package, installs the peers and converts the skeletons into $work.
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
work=$PWD/bench/target/web
mkdir -p "$work"
"$kiln" --version >/dev/null
[[ -d renderer/web/node_modules ]] || npm ci --silent --prefix renderer/web >&2
[[ -d $work/node_modules ]] || npm install --silent --no-audit --no-fund --legacy-peer-deps --prefix "$work" \
  @esotericsoftware/spine-core@4.2.116 @esotericsoftware/spine-pixi-v8@4.2.116 >&2
for name in raptor spineboy celestial-circus; do
  source=$corpus/spine/4.2/$name
  cp -f "$source/$name-pro.skel" "$source"/*.png "$work"
  cat "$(ls "$source"/*.atlas | head -1)" >"$work/$name.atlas"
  "$kiln" convert "$work/$name-pro.skel" --atlas "$work/$name.atlas" -o "$work/kiln" >/dev/null
done
