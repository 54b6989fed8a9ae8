/** @import { Application } from 'pixi.js' */
import { Assets, Container, Graphics, Sprite, Texture, Ticker } from 'pixi.js';
import { KilnCharacter } from 'kiln-player/pixi';
import { expectEqual, expectError, expectNear } from './expect.js';
import { frames, loadCharacter, pixelsOf, startPixi } from './pictures.js';

const GRAY = [128, 128, 128];

async function setUp() {
  const app = await startPixi();
  const hero = app.stage.addChild(await loadCharacter('/cinder.kiln'));
  hero.position.set(100, 190);
  hero.scale.set(0.4);
  return { app, hero };
}

/**
 * @param {Application} app
 * @param {{ x: number, y: number }} point
 */
function colorAt(app, { x, y }) {
  app.render();
  const at = 4 * (Math.floor(y) * app.canvas.width + Math.floor(x));
  return [...pixelsOf(app.canvas).subarray(at, at + 3)];
}

/** @param {KilnCharacter} hero */
function foreheadOf(hero) {
  const head = hero.player.bone('head');
  return hero.fromRig({ x: head.x - 45, y: head.y + 85 });
}

export async function keptBatchesDrawWhatNewOnesDo() {
  const { app, hero } = await setUp();
  hero.player.play(0, 'aim');
  for (let frame = 0; frame < 16; frame++) {
    hero.x += 1;
    hero.visible = frame % 7 !== 3;
    hero.player.setSkins(frame < 9 ? [] : ['cobalt', 'sprout']);
    hero.update(frame % 2 ? 0.001 : 0.2);
    app.render();
    const kept = pixelsOf(app.canvas).join();
    app.stage.addChild(app.stage.removeChild(hero));
    app.render();
    expectEqual([frame, pixelsOf(app.canvas).join() === kept], [frame, true]);
  }
}

export async function takesItsContainersTintAlphaAndMask() {
  const { app, hero } = await setUp();
  const point = foreheadOf(hero);
  const [red, green, blue] = colorAt(app, point);
  expectEqual(red > 200, true);
  hero.tint = 0x00ff80;
  expectNear(colorAt(app, point), [0, green, blue / 2], 2);
  hero.tint = 0xffffff;
  app.stage.alpha = 0.5;
  expectNear(colorAt(app, point), [red / 2 + 64, green / 2 + 64, blue / 2 + 64], 2);
  hero.mask = app.stage.addChild(new Graphics().rect(0, 150, 200, 50).fill('white'));
  expectEqual(colorAt(app, point), GRAY);
}

export async function drawsAnObjectBetweenTwoSlots() {
  const { app, hero } = await setUp();
  const point = foreheadOf(hero);
  const head = colorAt(app, point);
  const sheet = new Sprite({ texture: Texture.WHITE, anchor: 0.5, width: 2000, height: 2000, tint: 0x0000ff });
  hero.addToSlot('body', sheet);
  expectEqual([colorAt(app, point), colorAt(app, hero.fromRig(hero.player.bone('hip')))], [head, [0, 0, 255]]);
  hero.addToSlot('head', sheet);
  expectEqual(colorAt(app, point), [0, 0, 255]);

  hero.player.play(0, 'jump');
  hero.scale.x *= -1;
  hero.update(0.6);
  const bone = hero.player.bone('head');
  const expected = hero.fromRig({ x: bone.pointX(10, 20), y: bone.pointY(10, 20) });
  const found = hero.addToSlot('head', new Container({ x: 10, y: -20 })).getGlobalPosition();
  expectNear([found.x, found.y], [expected.x, expected.y]);
  sheet.removeFromParent();
  expectEqual(colorAt(app, { x: 2, y: 2 }), GRAY);
}

export async function hasBoundsAndConvertsPoints() {
  const { hero } = await setUp();
  const box = hero.player.bounds();
  const { minX, maxY, width } = hero.getBounds();
  expectNear([minX, maxY, width], [100 + 0.4 * box.x, 190 - 0.4 * box.y, 0.4 * box.width]);
  expectNear(Object.values(hero.toRig({ x: 140, y: 150 })), [100, 100]);
  expectNear([new KilnCharacter(await Assets.load('/cinder.kiln'), { height: 50, autoUpdate: false }).height], [50]);
}

export async function physicsFeelsItsMovement() {
  const { hero } = await setUp();
  const twin = hero.rig.createPlayer();
  const still = hero.rig.createPlayer();
  hero.scale.x *= -1;
  for (let frame = 0; frame < 10; frame++) {
    hero.position.set(4 * frame, 2 * frame);
    hero.update(1 / 60);
    twin.setPosition(-10 * frame, -5 * frame);
    twin.update(1 / 60);
    still.update(1 / 60);
  }
  const angle = hero.player.bone('scarf3').rotation;
  expectNear([angle], [twin.bone('scarf3').rotation]);
  expectEqual(Math.abs(angle - still.bone('scarf3').rotation) > 1, true);
}

export async function ticksUntilItIsDestroyed() {
  const { app, hero } = await setUp();
  const listeners = Ticker.shared.count;
  const walk = hero.player.play(0, 'walk');
  hero.autoUpdate = true;
  await frames();
  expectEqual(walk.time > 0, true);
  hero.player.setListener({ complete: () => hero.destroy() });
  hero.update(2);
  expectEqual([Ticker.shared.count, colorAt(app, { x: 100, y: 120 })], [listeners, GRAY]);
}

export async function recoversFromALostContext() {
  const { app, hero } = await setUp();
  const before = colorAt(app, foreheadOf(hero));
  const loser = app.canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context');
  loser?.loseContext();
  await frames();
  loser?.restoreContext();
  await new Promise((restored) => app.canvas.addEventListener('webglcontextrestored', restored));
  expectEqual(colorAt(app, foreheadOf(hero)), before);
}

export async function loadsUnloadsAndRefuses() {
  const { textures } = await Assets.load('/cinder.kiln?v=2');
  await Assets.unload('/cinder.kiln?v=2');
  expectEqual(textures[0].destroyed, true);
  await expectError(() => Assets.load('/pageless.kiln'), /cinder.png cannot be fetched/);
  await expectError(() => new KilnCharacter(/** @type {never} */ ('cinder.kiln')), /what Assets.load gives/);
}
