import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { bundle, median, MODULE, WORK } from './tools.mjs';

const SPINE = `${WORK}/node_modules/@esotericsoftware/spine-core/dist/index.js`;
const spine = await import(SPINE);
/** @type {typeof import('kiln-player')} */
const kiln = await import(`${MODULE}target/package/index.js`);

/**
 * @param {string} measure
 * @param {number[]} figures Kiln's and Spine's
 */
function row(measure, [ours, theirs]) {
  console.log(`| ${measure} | ${ours.toFixed(1)} | ${theirs.toFixed(1)} | ${(ours / theirs).toFixed(2)} |`);
}

/**
 * The median CPU milliseconds a call of each job. They take turns, and the first quarter of the rounds warm them up.
 * @param {(() => unknown)[]} jobs
 * @param {number} rounds
 * @param {number} calls in a round
 */
function race(jobs, rounds, calls) {
  const times = jobs.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, number) => {
      const start = process.cpuUsage();
      for (let call = 0; call < calls; call++) {
        job();
      }
      const { user, system } = process.cpuUsage(start);
      times[number].push((user + system) / 1000 / calls);
    });
  }
  return times.map((all) => median(all.slice(rounds / 4)));
}

/** @param {string} name */
function loaders(name) {
  const ours = readFileSync(`${WORK}/kiln/${name}-pro.kiln`);
  const theirs = new Uint8Array(readFileSync(`${WORK}/${name}-pro.skel`));
  const atlas = readFileSync(`${WORK}/${name}.atlas`, 'utf8');
  const reader = () => new spine.SkeletonBinary(new spine.AtlasAttachmentLoader(new spine.TextureAtlas(atlas)));
  return { kiln: () => kiln.load(ours), spine: () => reader().readSkeletonData(theirs) };
}

/**
 * @param {string} name
 * @param {string} animation
 */
function posers(name, animation) {
  const rig = loaders(name).kiln();
  const { slots } = rig;
  const player = rig.createPlayer();
  player.play(0, animation).loop(true);
  const data = loaders(name).spine();
  const skeleton = new spine.Skeleton(data);
  const state = new spine.AnimationState(new spine.AnimationStateData(data));
  state.setAnimation(0, animation, true);
  const vertices = new Float32Array(1 << 16);
  const { RegionAttachment, MeshAttachment, Physics } = spine;
  return [
    () => {
      player.update(1 / 60);
      for (let slot = 0; slot < slots.length; slot++) {
        player.vertices(slots[slot]);
      }
    },
    () => {
      state.update(1 / 60);
      state.apply(skeleton);
      skeleton.update(1 / 60);
      skeleton.updateWorldTransform(Physics.update);
      for (let place = 0; place < skeleton.drawOrder.length; place++) {
        const slot = skeleton.drawOrder[place];
        const shown = slot.getAttachment();
        if (shown instanceof RegionAttachment) {
          shown.computeWorldVertices(slot, vertices, 0, 2);
        } else if (shown instanceof MeshAttachment) {
          shown.computeWorldVertices(slot, 0, shown.worldVerticesLength, vertices, 0, 2);
        }
      }
    },
  ];
}

console.log('| Less is better | kiln-player | spine-core | Ratio |\n|---|---:|---:|---:|');
const entries = [`${MODULE}target/package/index.js`, SPINE];
row(
  'kB, minified and gzipped',
  entries.map((file) => gzipSync(bundle(`export * from '${file}'`), { level: 9 }).length / 1000),
);
const raptor = Object.values(loaders('raptor'));
row('ms to load raptor, the first time', race(raptor, 1, 1));
for (const [name, animation] of [
  ['raptor', 'walk'],
  ['spineboy', 'run'],
  ['celestial-circus', 'swing'],
]) {
  row(
    `µs to pose ${name} ${animation}`,
    race(posers(name, animation), 400, 60).map((time) => 1000 * time),
  );
}
row('ms to load raptor, warm', race(raptor, 200, 1));
