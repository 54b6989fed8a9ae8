// What the browser's checks share.
import { Application, Assets, setKTXTranscoderPath } from 'pixi.js';
import 'kiln-player/element';
import { KilnCharacter } from 'kiln-player/pixi';

const TRANSCODER = `${location.origin}/module/node_modules/pixi.js/transcoders/ktx/libktx`;
setKTXTranscoderPath({ jsUrl: `${TRANSCODER}.js`, wasmUrl: `${TRANSCODER}.wasm` });

/** @param {Record<string, string | number>} attributes */
export function addElement(attributes) {
  const element = document.createElement('kiln-player');
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  return document.body.appendChild(element);
}

export async function startPixi() {
  const app = new Application();
  await app.init({ width: 200, height: 200, background: '#808080', autoStart: false, preserveDrawingBuffer: true });
  return app;
}

/** @param {string} url */
export async function loadCharacter(url) {
  return new KilnCharacter(await Assets.load(url), { autoUpdate: false });
}

/** @param {HTMLCanvasElement} canvas */
export function pixelsOf(canvas) {
  const { width, height } = canvas;
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext('2d')
  );
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, width, height).data;
}

/** Lets the browser draw a few frames. */
export async function frames(count = 3) {
  for (let frame = 0; frame < count; frame++) {
    await new Promise(requestAnimationFrame);
  }
}
