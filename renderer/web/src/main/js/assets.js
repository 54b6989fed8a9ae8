/** @import { Rig } from './types/index.js' */
/** @import { PageImage } from './webgl.js' */
import { load } from './index.js';
import { decodePage, download, pageFile } from './pages.js';

/** @typedef {{ rig: Rig, images: PageImage[] }} Asset */

/** By URL. An entry goes when no element holds its promise. @type {Map<string, WeakRef<Promise<Asset>>>} */
const assetsByUrl = new Map();
const forgetUrl = new FinalizationRegistry((/** @type {string} */ url) => {
  if (!assetsByUrl.get(url)?.deref()) {
    assetsByUrl.delete(url);
  }
});

/**
 * @param {BufferSource | Blob} data a .kiln
 * @param {string} url where the pages that it does not embed are found
 * @returns {Promise<Asset>}
 */
export async function assetOf(data, url) {
  const rig = load(data instanceof Blob ? await data.arrayBuffer() : data);
  const images = rig.pages.map(async (page) => ({ page, bitmap: await decodePage(page, await pageFile(page, url)) }));
  return { rig, images: await Promise.all(images) };
}

/**
 * Elements with the same URL share one rig and one set of textures.
 * @param {string} url
 * @returns {Promise<Asset>}
 */
export function assetAt(url) {
  let asset = assetsByUrl.get(url)?.deref();
  if (!asset) {
    asset = download(url).then((file) => assetOf(file, url));
    asset.catch(() => assetsByUrl.delete(url));
    assetsByUrl.set(url, new WeakRef(asset));
    forgetUrl.register(asset, url);
  }
  return asset;
}
