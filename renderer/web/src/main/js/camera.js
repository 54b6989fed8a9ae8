/** @import { Box, Rig } from './types/index.js' */

const FIT_SAMPLES = 24;

/** Of the longer side. */
const FIT_MARGIN = 0.04;

/**
 * A box that holds a whole animation, with a margin.
 * @param {Rig} rig
 * @param {readonly string[]} skins
 * @param {string | null} animation null for the setup pose
 * @returns {Box}
 */
export function fitAnimation(rig, skins, animation) {
  const player = rig.createPlayer();
  player.setSkins(skins);
  const duration = animation === null ? 0 : player.play(0, animation).duration;
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let sample = 0; sample <= (duration > 0 ? FIT_SAMPLES : 0); sample++) {
    // Time is set and not run, so that the cost does not grow with the duration.
    if (animation !== null) {
      player.play(0, animation).startAt((duration * sample) / FIT_SAMPLES);
    }
    player.resetPhysics();
    player.update(0);
    const box = player.bounds();
    if (box.width > 0 || box.height > 0) {
      [left, right] = [Math.min(left, box.x), Math.max(right, box.x + box.width)];
      [bottom, top] = [Math.min(bottom, box.y), Math.max(top, box.y + box.height)];
    }
  }
  const margin = FIT_MARGIN * Math.max(right - left, top - bottom);
  return margin > 0
    ? { x: left - margin, y: bottom - margin, width: right - left + 2 * margin, height: top - bottom + 2 * margin }
    : { x: -50, y: -50, width: 100, height: 100 };
}

/**
 * The smallest box of a canvas's shape around another, then zoomed about its centre and moved.
 * @param {Box} box
 * @param {{ width: number, height: number }} canvas
 * @param {number} zoom
 * @param {{ x: number, y: number }} pan
 * @returns {Box}
 */
export function frameBox(box, canvas, zoom, pan) {
  const unitsPerPixel = Math.max(box.width / canvas.width, box.height / canvas.height) / zoom;
  const width = canvas.width * unitsPerPixel;
  const height = canvas.height * unitsPerPixel;
  return { x: box.x + (box.width - width) / 2 + pan.x, y: box.y + (box.height - height) / 2 + pan.y, width, height };
}
