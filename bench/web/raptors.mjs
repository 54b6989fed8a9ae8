// The page of pixi.mjs.
/** @import { KilnCharacter } from 'kiln-player/pixi' */
import { Assets, autoDetectRenderer, Container } from 'pixi.js';

const COUNT = 200;

/**
 * Two stages of raptors, one for each player.
 * @param {typeof KilnCharacter} Character
 * @param {any} Spine a black box
 */
export async function setUp(Character, Spine) {
  // Small, since the pixels are drawn in software.
  const renderer = await autoDetectRenderer({ width: 200, height: 100, preference: 'webgl' });
  const gl = /** @type {WebGL2RenderingContext} */ (renderer.canvas.getContext('webgl2'));
  const asset = await Assets.load('/kiln/raptor-pro.kiln');
  await Assets.load(['/raptor-pro.skel', '/raptor.atlas']);
  const makers = [
    () => {
      const raptor = new Character(asset, { autoUpdate: false });
      raptor.player.play(0, 'walk').loop(true);
      return raptor;
    },
    () => {
      const raptor = Spine.from({ skeleton: '/raptor-pro.skel', atlas: '/raptor.atlas', autoUpdate: false });
      raptor.state.setAnimation(0, 'walk', true);
      return raptor;
    },
  ];
  const sides = makers.map((make) => {
    const raptors = Array.from({ length: COUNT }, make);
    raptors.forEach((raptor, i) => {
      Object.assign(raptor, { x: 5 + 10 * (i % 20), y: 10 + 10 * Math.floor(i / 20), scale: 0.007 });
      raptor.update(i / COUNT);
    });
    return { raptors, stage: new Container({ children: raptors }) };
  });
  const pixels = new Uint8Array(4 * 200 * 100);
  return {
    /** @param {number} side */
    frame(side) {
      sides[side].raptors.forEach((raptor) => raptor.update(1 / 60));
      renderer.render(sides[side].stage);
    },

    /** Waits for the drawing, so that it is in nobody's time. */
    finish() {
      gl.readPixels(0, 0, 200, 100, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      if (pixels.filter((value, i) => i % 4 === 1 && value > 0).length < 2000) {
        throw new Error('The raptors were not drawn');
      }
    },
  };
}
