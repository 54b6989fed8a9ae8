/** @import { KilnPlayerElement } from 'kiln-player/element' */
import { expectEqual, expectError, expectNear } from './expect.js';

// Each check has a new page. Some must act before the element is defined.
const pictures = () => import('./pictures.js');
const STILL = { src: '/cinder.kiln', animation: 'walk', paused: '', width: 64, height: 64 };

/** @param {KilnPlayerElement} element */
async function pictureOf(element) {
  await element.ready;
  await (await pictures()).frames();
  const { data } = /** @type {CanvasRenderingContext2D} */ (element.canvas.getContext('2d')).getImageData(0, 0, 64, 64);
  expectEqual(data.filter((value, i) => i % 4 === 3 && value > 0).length > 500, true);
  return data.join();
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @returns {Promise<Event>}
 */
function next(target, type) {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}

export async function playsFromOneScriptTag() {
  document.body.innerHTML = '<kiln-player src="cinder.kiln" width="64" height="64"></kiln-player>';
  const element = document.getElementsByTagName('kiln-player')[0];
  element.animation = 'walk';
  document.head.append(
    Object.assign(document.createElement('script'), { src: '/module/target/package/kiln-player.js' }),
  );
  const { detail } = /** @type {CustomEvent} */ (await next(element, 'event'));
  expectEqual([detail.name, detail.text, detail.playback.animation], ['footstep', 'near', 'walk']);
  expectEqual((await pictureOf(element)) === (await pictureOf(element)), false);
}

export async function fortyOnAPageShareOneDownload() {
  const { addElement } = await pictures();
  const elements = Array.from({ length: 40 }, () => addElement(STILL));
  expectEqual(new Set(await Promise.all(elements.map(pictureOf))).size, 1);
  expectEqual(performance.getEntriesByName(`${location.origin}/cinder.kiln`).length, 1);
}

export async function recoversFromALostContext() {
  /** @type {WebGL2RenderingContext[]} */
  const contexts = [];
  const { useProgram } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.useProgram = function (/** @type {WebGLProgram} */ program) {
    contexts.push(this);
    useProgram.call(this, program);
  };
  const element = (await pictures()).addElement(STILL);
  const before = await pictureOf(element);
  for (let loss = 0; loss < 2; loss++) {
    contexts[loss].getExtension('WEBGL_lose_context')?.loseContext();
    element.seek(0.3);
    expectEqual((await pictureOf(element)) === before, false);
    element.seek(0);
    expectEqual((await pictureOf(element)) === before, true);
  }
}

export async function followsItsAttributes() {
  const element = (await pictures()).addElement(STILL);
  const seen = [await pictureOf(element)];
  for (const change of [{ skin: 'cobalt, sprout' }, { animation: 'aim' }, { currentTime: 1 }, { zoom: 1.5 }]) {
    seen.push(await pictureOf(Object.assign(element, change)));
  }
  expectEqual(new Set(seen).size, 5);
  expectNear([element.currentTime, element.duration], [1, 2]);
  Object.assign(element, { zoom: 1, view: { x: 0, y: 0, width: 128, height: 128 } });
  const { left, top } = element.getBoundingClientRect();
  expectEqual(element.toWorld({ clientX: left + 16, clientY: top + 16 }), { x: 32, y: 96 });
}

export async function showsTheLatestSourceAndSurvivesAMove() {
  const element = (await pictures()).addElement({ ...STILL, src: '/missing.kiln' });
  element.src = '/cinder.kiln';
  const before = await pictureOf(element);
  element.remove();
  document.body.append(element);
  await element.load(await (await fetch('/cinder.kiln')).blob());
  expectEqual((await pictureOf(element)) === before, true);
}

export async function saysWhatIsWrong() {
  const { addElement } = await pictures();
  await expectError(() => addElement({ src: '/missing.kiln' }).ready, /missing.kiln cannot be fetched.*404/);
  await expectError(() => addElement({ src: '/blank.html' }).ready, /^header-invalid/);
  await expectError(() => addElement({ src: '/pageless.kiln' }).ready, /cinder.png cannot be fetched/);
  const { message } = /** @type {ErrorEvent} */ (await next(addElement({ ...STILL, animation: 'fly' }), 'error'));
  expectEqual(message, 'The rig has no animation "fly"');
}
