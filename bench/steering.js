// Does in Spine's player, through its public API, what a game does to a character, and records it for SteeringTest:
// the calls of each frame by their names in Kiln's Player, and the poses that Spine gives.
// Usage: node bench/steering.js SPINE_REFERENCE own|corpus OUTPUT_FOLDER
const fs = require('node:fs');
const zlib = require('node:zlib');

const [tool, set, output] = process.argv.slice(2);
const bundle = fs.readFileSync(`${tool}/node_modules/spine-core-4.2/dist/iife/spine-core.js`, 'utf8');
const api = new Function(`${bundle}\nreturn spine;`)();
const FRAMES = 240;
// A little over, so that rounding never leaves a frame short of a physics step or of a key.
const SECONDS = 1 / 60 + 1e-6;

const round = (value) => Number(value.toFixed(3));
const orbit = (frame, x, y, radius) =>
  [round(x + radius * Math.cos(frame / 19)), round(y + radius * Math.sin(frame / 13))];
const at = (frame, wanted, ...calls) => (frame === wanted ? calls : []);

// Each of these gives the calls of a frame.
const aim = (walk, ik) => (frame) => [
  ...at(frame, 0, ['play', 0, walk], ['play', 1, 'aim']),
  ...(frame < 200 ? [['moveIkTarget', ik, ...orbit(frame, 250, 300, 220)]] : at(frame, 200, ['releaseIkTarget', ik])),
];
const swap = (animation, slot, key) => (frame) => [
  ...at(frame, 0, ['play', 0, animation]),
  ...at(frame, 30, ['setAttachment', slot, key]),
  ...at(frame, 120, ['setAttachment', slot, null]),
  ...at(frame, 180, ['releaseAttachment', slot]),
];
const drag = (animation) => (frame) => [
  ...at(frame, 0, ['play', 0, animation]),
  ...(frame < 150 ? [['setPosition', ...orbit(frame, 0, 0, 400)]] : []),
];
const bend = (animation, bone) => (frame) => [
  ...at(frame, 0, ['play', 0, animation], ['offsetBone', bone, 7, -12], ['scaleBone', bone, 1.25, 0.75]),
  ['rotateBone', bone, frame / 4],
];
const add = (below, above) => (frame) => at(frame, 0, ['play', 0, below], ['add', 1, above, 0.6]);
const mirrored = (calls) => (frame) => [...at(frame, 0, ['setScale', -0.5, 0.5], ['setPosition', 90, 40]), ...calls(frame)];

const cinder = 'fixtures/demo/cinder.json';
const gadget = 'fixtures/spine/gadget-4.2.json';
const example = (name, ending = '-pro') => `../shared/corpus/spine/4.2/${name}/${name}${ending}.json`;
const CASES = {
  own: {
    'cinder-aimed': [cinder, aim('walk', 'aim')],
    'cinder-swapped': [cinder, swap('idle', 'eyes', 'eyes-shut')],
    'cinder-dragged': [cinder, drag('walk')],
    'cinder-bent': [cinder, bend('walk', 'head')],
    'cinder-added': [cinder, add('walk', 'jump')],
    'cinder-mirrored-aimed': [cinder, mirrored(aim('walk', 'aim'))],
    'gadget-swapped': [gadget, swap('pose', 'body', 'alt')],
  },
  corpus: {
    'spineboy-aimed': [example('spineboy'), aim('run', 'aim-ik')],
    'spineboy-mirrored-aimed': [example('spineboy'), mirrored(aim('run', 'aim-ik'))],
    'spineboy-swapped': [example('spineboy'), swap('jump', 'mouth', 'mouth-oooo')],
    'spineboy-bent': [example('spineboy'), bend('walk', 'torso')],
    'spineboy-added': [example('spineboy'), add('walk', 'idle')],
    'raptor-swapped': [example('raptor'), swap('gun-grab', 'front-hand', 'gun')],
    'celestial-circus-dragged': [example('celestial-circus'), drag('swing')],
    'celestial-circus-mirrored-dragged': [example('celestial-circus'), mirrored(drag('swing'))],
    'cloud-pot-dragged': [example('cloud-pot', ''), drag('playing-in-the-rain')],
  },
};

/** A Spine character that takes the calls of Kiln's Player. */
function character(file) {
  const data = require(`${tool}/poses.js`).readSkeleton({ api }, fs.readFileSync(file), true);
  const skeleton = new api.Skeleton(data);
  const state = new api.AnimationState(new api.AnimationStateData(data));
  // What is done again after the keys of each frame.
  const held = new Map();
  const bone = (name) => skeleton.findBone(name);
  return {
    skeleton,
    play: (track, name) => state.setAnimation(track, name, true),
    add: (track, name, alpha) => Object.assign(state.setAnimation(track, name, true), { alpha, mixBlend: api.MixBlend.add }),
    setPosition: (x, y) => Object.assign(skeleton, { x, y }),
    setScale: (scaleX, scaleY) => Object.assign(skeleton, { scaleX, scaleY }),
    setAttachment: (slot, key) => held.set(slot, () => skeleton.setAttachment(slot, key)),
    releaseAttachment: (slot) => held.delete(slot),
    moveIkTarget: (ik, x, y) => held.set(ik, () => {
      const { target } = skeleton.findIkConstraint(ik);
      skeleton.updateWorldTransform(api.Physics.none);
      Object.assign(target, target.parent.worldToLocal({ x, y }));
    }),
    releaseIkTarget: (ik) => held.delete(ik),
    offsetBone: (name, x, y) => held.set('offset', () => { bone(name).x += x; bone(name).y += y; }),
    scaleBone: (name, x, y) => held.set('scale', () => { bone(name).scaleX *= x; bone(name).scaleY *= y; }),
    rotateBone: (name, degrees) => held.set('rotate', () => { bone(name).rotation += degrees; }),
    update(seconds, physics) {
      state.update(seconds);
      skeleton.setToSetupPose();
      state.apply(skeleton);
      held.forEach((change) => change());
      skeleton.update(seconds);
      skeleton.updateWorldTransform(physics);
    },
  };
}

function poseOf(skeleton) {
  const pose = { bones: {}, vertices: {}, points: {} };
  for (const bone of skeleton.bones.filter((it) => it.active)) {
    pose.bones[bone.data.name] = [bone.worldX, bone.worldY].map(round);
  }
  for (const slot of skeleton.slots.filter((it) => it.bone.active)) {
    const shown = slot.getAttachment(), out = [];
    if (shown instanceof api.RegionAttachment) shown.computeWorldVertices(slot, out, 0, 2);
    if (shown instanceof api.MeshAttachment) shown.computeWorldVertices(slot, 0, shown.worldVerticesLength, out, 0, 2);
    if (shown instanceof api.PointAttachment) {
      const { x, y } = shown.computeWorldPosition(slot.bone, {});
      pose.points[slot.data.name] = [x, y].map(round);
    }
    pose.vertices[slot.data.name] = out.map(round);
  }
  return pose;
}

fs.mkdirSync(output, { recursive: true });
for (const [name, [file, callsOf]] of Object.entries(CASES[set])) {
  const spine = character(file), frames = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    const calls = callsOf(frame), seconds = frame ? SECONDS : 0;
    for (const [method, ...values] of calls) spine[method](...values);
    spine.update(seconds, frame ? api.Physics.update : api.Physics.reset);
    // Kiln's own recordings are kept in the repository, so they hold fewer poses.
    frames.push({ calls, seconds, ...(set === 'corpus' || frame % 22 === 17 ? poseOf(spine.skeleton) : {}) });
  }
  fs.writeFileSync(`${output}/${name}.json.gz`, zlib.gzipSync(JSON.stringify({ file, frames })));
}
