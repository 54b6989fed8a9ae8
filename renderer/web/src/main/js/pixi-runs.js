/** @import { BLEND_MODES, Container, Texture } from 'pixi.js' */
/** @import { Blend, DrawList } from './types/index.js' */
/** @import { TriangleRun } from './pixi-batcher.js' */
import { straightPages } from './pixi-loader.js';

/** @type {Record<Blend, BLEND_MODES | null>} */
const BLEND_MODES = { normal: null, additive: 'add', multiply: 'multiply', screen: 'screen' };

/** The shape of a draw list as PixiJS last batched it. While that holds, only the vertices need writing again. */
export class BatchedShape {
  #indices = new Int32Array(0);
  /** The end, page and blend mode of each batch, then the end of each slot that holds an object. @type {unknown[]} */
  #marks = [];

  /**
   * @param {DrawList} list
   * @param {readonly string[]} slots
   */
  set(list, slots) {
    if (this.#indices.length !== list.indexCount) {
      this.#indices = new Int32Array(list.indexCount);
    }
    this.#indices.set(list.indices.subarray(0, list.indexCount));
    this.#marks.length = 0;
    for (let batch = 0; batch < list.batchCount; batch++) {
      this.#marks.push(list.end(batch), list.page(batch), list.blend(batch));
    }
    slots.forEach((slot) => this.#marks.push(list.endOfSlot(slot)));
  }

  /**
   * @param {DrawList} list
   * @param {readonly string[]} slots
   */
  holds(list, slots) {
    const { batchCount, indices } = list;
    const marks = this.#marks;
    const known = this.#indices;
    let same = list.indexCount === known.length && marks.length === 3 * batchCount + slots.length;
    for (let batch = 0, at = 0; same && batch < batchCount; batch++) {
      same = marks[at++] === list.end(batch) && marks[at++] === list.page(batch) && marks[at++] === list.blend(batch);
    }
    for (let i = 0; same && i < slots.length; i++) {
      same = marks[3 * batchCount + i] === list.endOfSlot(slots[i]);
    }
    let difference = 0;
    for (let i = 0; same && i < known.length; i++) {
      difference |= known[i] ^ indices[i];
    }
    return same && difference === 0;
  }
}

/**
 * The triangles between two places in a list's indices: one run for each batch that has some of them.
 * @param {DrawList} list
 * @param {number} from
 * @param {number} to
 * @param {Container & { roundPixels: boolean }} view
 * @param {readonly Texture[]} textures
 * @returns {TriangleRun[]}
 */
export function runsBetween(list, from, to, view, textures) {
  const { indices, vertices } = list;
  const runs = [];
  for (let batch = 0; batch < list.batchCount; batch++) {
    const start = Math.max(from, list.start(batch));
    const end = Math.min(to, list.end(batch));
    if (start >= end) {
      continue;
    }
    const isWhole = end - start === list.indexCount;
    let first = isWhole ? 0 : indices[start];
    let last = isWhole ? list.vertexCount - 1 : first;
    for (let i = start; !isWhole && i < end; i++) {
      first = Math.min(first, indices[i]);
      last = Math.max(last, indices[i]);
    }
    const texture = textures[list.page(batch)];
    runs.push({
      batcherName: 'kiln',
      topology: /** @type {const} */ ('triangle-list'),
      packAsQuad: /** @type {const} */ (false),
      view,
      texture,
      isStraight: straightPages.has(texture),
      blendMode: BLEND_MODES[list.blend(batch)] ?? view.groupBlendMode,
      roundPixels: /** @type {0 | 1} */ (Number(view.roundPixels)),
      positions: vertices,
      uvs: vertices,
      attributeOffset: first,
      attributeSize: last - first + 1,
      indices,
      indexOffset: start,
      indexSize: end - start,
    });
  }
  // The batcher fills in the fields that it keeps for itself.
  return /** @type {TriangleRun[]} */ (/** @type {unknown} */ (runs));
}
