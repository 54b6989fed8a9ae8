import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

export const MODULE = fileURLToPath(new URL('../../renderer/web/', import.meta.url));

/** The folder that setup.sh filled. */
export const WORK = process.argv[2];

/**
 * One minified module of some source and all that it imports.
 * @param {string} contents
 * @returns {Uint8Array}
 */
export function bundle(contents) {
  return createRequire(MODULE)('esbuild').buildSync({
    stdin: { contents, resolveDir: WORK },
    nodePaths: [`${MODULE}node_modules`],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  }).outputFiles[0].contents;
}

/** @param {number[]} values */
export function median(values) {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}
