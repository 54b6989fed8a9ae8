import { loadRig } from './runtime.js';

export class KilnError extends Error {
  name = 'KilnError';

  /**
   * @param {string} rule
   * @param {string} message
   */
  constructor(rule, message) {
    super(`${rule}: ${message}`);
    this.rule = rule;
  }
}

/**
 * @param {string} rule
 * @param {string} message
 * @returns {never}
 */
function refuse(rule, message) {
  throw new KilnError(rule, message);
}

/** @type {typeof import('./types/index.js').load} */
export function load(data) {
  if (ArrayBuffer.isView(data)) {
    return loadRig(new Int8Array(data.buffer, data.byteOffset, data.byteLength), refuse);
  }
  if (typeof data?.byteLength !== 'number') {
    throw new TypeError('load takes the bytes of a .kiln file, as an ArrayBuffer or a Uint8Array');
  }
  return loadRig(new Int8Array(data), refuse);
}
