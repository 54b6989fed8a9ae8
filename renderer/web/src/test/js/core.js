import { readFileSync } from 'node:fs';
import { KilnError, load } from '#kiln-player';
import { expectEqual, expectError, expectNear } from './expect.js';

const bytes = readFileSync('cinder.kiln');
const rig = load(bytes);

export function listsWhatTheRigHas() {
  expectEqual(rig.animations, ['idle', 'walk', 'jump', 'aim']);
  expectEqual(rig.skins, ['default', 'cobalt', 'sprout']);
  expectEqual(rig.ikConstraints, ['near-leg', 'far-leg', 'aim']);
  expectEqual(
    [rig.slots[0], rig.bones[0], rig.bone('root').parent, rig.bone('body').parent],
    ['shadow', 'root', null, 'hip'],
  );
  expectEqual([rig.slot('far-hand').bone, rig.attachments('far-hand')], ['far-forearm', ['hand']]);
  expectNear(
    rig.animation('walk').events.map((event) => event.time),
    [0.1, 0.6],
  );
  expectEqual([rig.pages.length, rig.pages[0].file, rig.pages[0].image?.[0]], [1, 'cinder.png', 0x89]);
}

export function takesAnyViewOfTheBytes() {
  const padded = new Uint8Array(bytes.length + 3);
  padded.set(bytes, 3);
  for (const data of [padded.subarray(3), new DataView(padded.buffer, 3), padded.slice(3).buffer]) {
    expectEqual(load(data).slots, rig.slots);
  }
}

export async function refusesDamageWithItsRule() {
  const flipped = Buffer.from(bytes);
  flipped[400] ^= 1;
  await expectError(() => load(flipped), /^checksum-mismatch: chunk/);
  await expectError(() => load(bytes.subarray(0, 900)), /^chunk-invalid: the file is cut short/);
  await expectError(() => load(Buffer.from('<!doctype html><title>Not found</title>')), /^header-invalid/);
  await expectError(() => load(/** @type {never} */ ('cinder.kiln')), /takes the bytes/);
  expectEqual(new KilnError('a-rule', 'text').rule, 'a-rule');
}

export async function refusesWrongCallsAndGoesOn() {
  const player = rig.createPlayer();
  await expectError(() => player.play(0, 'fly'), /no animation "fly"/);
  await expectError(() => player.play(0.5, 'walk'), /whole number/);
  await expectError(() => player.vertices('root'), /no slot "root"/);
  await expectError(() => player.bone('__proto__'), /no bone "__proto__"/);
  await expectError(() => player.setSkins(['red']), /no skin "red"/);
  await expectError(() => player.setSkins(/** @type {never} */ ('cobalt')), /array/);
  await expectError(() => player.update(NaN), /finite/);
  await expectError(() => player.update(/** @type {never} */ (undefined)), /finite/);
  await expectError(() => player.play(0, 'walk').wrap(/** @type {never} */ ('back')), /forward, reverse or pingpong/);
  player.update(0.1);
  expectEqual(player.vertices('head').every(Number.isFinite), true);
}

export function tellsListenersWithThePlaybackThatPlayGave() {
  const player = rig.createPlayer();
  const walk = player.play(0, 'walk');
  player.queue(0, 'jump');
  /** @type {string[]} */
  const heard = [];
  const once = { start: () => player.removeListener(once) };
  player.addListener(once);
  player.setListener({ start: () => heard.push('replaced') });
  player.setListener({
    start: (playback) => heard.push(`start ${playback.animation} ${playback === walk}`),
    complete: (playback) => heard.push(`complete ${playback.animation}`),
    end: (playback) => heard.push(`end ${playback.animation}`),
    event: (_, event) => heard.push(`${event.name} ${event.text}`),
  });
  for (let frame = 0; frame < 12; frame++) {
    player.update(0.1);
  }
  expectEqual(heard.slice(0, 4), ['start walk true', 'footstep near', 'footstep far', 'complete walk']);
  expectEqual(heard.slice(4).sort(), ['end walk', 'start jump false']);
}

export async function goesOnAfterAListenerThrows() {
  const player = rig.createPlayer();
  const walk = player.play(0, 'walk').loop(true);
  player.setListener({ event: () => JSON.parse('not JSON') });
  await expectError(() => player.update(0.2), /JSON/);
  player.setListener(null);
  player.update(0.2);
  expectNear([walk.time], [0.4]);
}

export function shapesAPlayback() {
  const player = rig.createPlayer();
  const playbacks = [
    player.play(0, 'walk').speed(2),
    player.play(1, 'walk').wrap('reverse').alpha(0.5),
    player.play(2, 'walk').startAt(0.9).additive(true),
    player.play(3, 'aim').startAtLabel('fire').mix(0.1),
  ];
  player.update(0.25);
  expectNear(
    playbacks.map((it) => it.time),
    [0.5, 0.75, 1, 1.45],
  );
  expectEqual(
    playbacks.map((it) => it.isFinished),
    [false, false, true, false],
  );

  // So many loops that most are skipped, by a remainder of a product.
  const long = player.play(0, 'aim').loop(true);
  player.update(100_000.5);
  expectNear([long.time], [0.5]);
}

export function placesAndSteers() {
  const player = rig.createPlayer();
  const head = player.bone('head');
  const [x, y] = [head.x, head.y];
  player.setPosition(100, 20);
  player.setScale(-2, 2);
  player.moveIkTarget('aim', 5, 6);
  player.moveBone('spark', 7, 8);
  player.update(0);
  expectNear([head.x, head.y], [100 - 2 * x, 20 + 2 * y]);
  expectNear([player.bone('aim-target').x, player.bone('aim-target').y, player.bone('spark').x], [5, 6, 7]);

  player.setPosition(0, 0);
  player.setScale(1, 1);
  player.offsetBone('root', 3, 4);
  player.rotateBone('root', 90);
  player.scaleBone('root', 2, 1);
  player.update(0);
  const root = player.bone('root');
  expectNear([root.rotation, root.pointX(1, 1), root.pointY(1, 1)], [90, 2, 6]);
  player.releaseBone('root');
  player.update(0);
  expectNear([head.x, head.y], [x, y]);
}

export function dressesAndTints() {
  const player = rig.createPlayer();
  expectEqual(player.vertices('sprout').length, 0);
  player.setSkins(['cobalt', 'sprout']);
  player.setAttachment('head', null);
  player.setTint(1, 0.5, 1, 1);
  player.setSlotTint('shadow', 0.25, 1, 1, 0.5);
  player.update(0);
  expectEqual(
    [player.vertices('sprout').length > 0, player.attachment('head'), player.vertices('head').length],
    [true, null, 0],
  );
  const list = player.draw();
  expectNear(list.vertices.subarray(4, 8), [0.25, 0.5, 1, 0.5]);
  expectEqual(
    [list.endOfSlot('shadow'), list.blend(0), list.blend(1), list.end(list.batchCount - 1)],
    [6, 'normal', 'additive', list.indexCount],
  );
  player.releaseAttachment('head');
  player.update(0);
  expectEqual(player.attachment('head'), 'head');
}

export function hitTestsAndFindsPoints() {
  const player = load(readFileSync('target.kiln')).createPlayer();
  player.setPosition(100, 0);
  player.update(0);
  expectEqual(
    [player.hitTest(105, 5), player.hitTest(5, 5), player.hitTestSegment(0, 5, 200, 5)],
    ['box', null, 'box'],
  );
  const { x, y, rotation } = player.point('tip', 'tip');
  expectNear([x, y, rotation], [103, 4, 30]);
  expectEqual(player.bounds(), { x: 0, y: 0, width: 0, height: 0 });
}

export function declaresExactlyWhatItHas() {
  const declarations = readFileSync(new URL('../../main/js/types/index.d.ts', import.meta.url), 'utf8');
  const player = rig.createPlayer();
  const objects = { Rig: rig, Player: player, Playback: player.play(0, 'walk'), DrawList: player.draw() };
  for (const [type, object] of Object.entries(objects)) {
    const body = declarations.split(`export interface ${type} {`)[1].split('\n}')[0];
    const declared = [...body.matchAll(/^ {2}(?:readonly )?(\w+)[:(]/gm)].map((found) => found[1]);
    const present = Object.getOwnPropertyNames(Object.getPrototypeOf(object)).filter((name) => name !== 'constructor');
    expectEqual(present.sort(), declared.sort());
  }
}
