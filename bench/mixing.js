// Reads the output of "kiln sample", plays the same in Spine's player through its public API, and prints a table row.
const fs = require('node:fs');
const { parseArgs } = require('node:util');

const text = { type: 'string' };
const { values, positionals: [tool, file] } = parseArgs({
  allowPositionals: true,
  options: { play: text, mix: text, layer: text, 'layer-alpha': text },
});
const bundle = fs.readFileSync(`${tool}/node_modules/spine-core-4.2/dist/iife/spine-core.js`, 'utf8');
const api = new Function(`${bundle}\nreturn spine;`)();
const data = require(`${tool}/poses.js`).readSkeleton({ api }, fs.readFileSync(file), true);
const skeleton = new api.Skeleton(data);
const state = new api.AnimationState(new api.AnimationStateData(data));
const mix = state.data.defaultMix = Number(values.mix ?? 0);

// Each animation is set at the exact time, since the player's own queue rounds a start to its next update.
const starts = [];
let start = 0;
for (const name of values.play.split(',')) {
  starts.push({ name, time: start });
  start += data.findAnimation(name).duration - mix;
}
if (values.layer) state.setAnimation(1, values.layer, true).alpha = Number(values['layer-alpha'] ?? 1);

let now = 0;
function advanceTo(time) {
  state.update(time - now);
  now = time;
  skeleton.setToSetupPose();
  state.apply(skeleton);
  skeleton.updateWorldTransform(api.Physics.none);
}

function verticesOf(slot) {
  const attachment = slot.getAttachment(), out = [];
  if (attachment instanceof api.RegionAttachment) attachment.computeWorldVertices(slot, out, 0, 2);
  if (attachment instanceof api.MeshAttachment) {
    attachment.computeWorldVertices(slot, 0, attachment.worldVerticesLength, out, 0, 2);
  }
  return out;
}

let worst = { error: 0, where: '' };
function compare(ours, theirs, where) {
  let error = ours.length === theirs.length ? 0 : Infinity;
  for (let i = 0; i < ours.length; i += 2) {
    error = Math.max(error, Math.hypot(ours[i] - theirs[i], ours[i + 1] - theirs[i + 1]) || 0);
  }
  if (error > worst.error) worst = { error, where };
}

const { samples } = JSON.parse(fs.readFileSync(0, 'utf8'));
for (const { time, bones, draws } of samples) {
  while (starts.length && starts[0].time <= time) {
    advanceTo(starts[0].time);
    state.setAnimation(0, starts.shift().name, false);
    advanceTo(now);
  }
  advanceTo(time);
  for (const bone of skeleton.bones) {
    compare(bones[bone.data.name].slice(4), [bone.worldX, bone.worldY], `${bone.data.name} at ${time} s`);
  }
  for (const slot of skeleton.slots) {
    const ours = draws.find((draw) => draw.slot === slot.data.name)?.vertices ?? [];
    compare(ours, verticesOf(slot), `${slot.data.name} at ${time} s`);
  }
}
const place = worst.error > 0.5 ? ` (${worst.where})` : '';
console.log(`| \`${process.argv.slice(4).join(' ')}\` | ${samples.length} | ${worst.error.toFixed(3)}${place} |`);
