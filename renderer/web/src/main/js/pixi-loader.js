/** @import { Loader, LoaderParser } from 'pixi.js' */
/** @import { Page } from './types/index.js' */
/** @import { KilnAsset } from './types/pixi.js' */
import { checkExtension, ExtensionType, ImageSource, loadKTX2, Texture } from 'pixi.js';
import { load } from './index.js';
import { decodePage, download, isKtx2, pageFile } from './pages.js';

/** Compressed pages with straight alpha, which the shader premultiplies. @type {WeakSet<Texture>} */
export const straightPages = new WeakSet();

/**
 * @param {Page} page
 * @param {Blob} file
 * @param {Loader} loader
 * @returns {Promise<Texture>}
 */
async function loadKtx2(page, file, loader) {
  const src = URL.createObjectURL(file);
  try {
    const texture = /** @type {Texture} */ (await loadKTX2.load?.(src, { src }, loader));
    if (!page.premultiplied) {
      straightPages.add(texture);
    }
    return texture;
  } catch (cause) {
    throw new Error(`The page "${page.file}" cannot be transcoded. See PixiJS's setKTXTranscoderPath.`, { cause });
  } finally {
    URL.revokeObjectURL(src);
  }
}

/**
 * @param {Page} page
 * @param {string} url the .kiln's
 * @param {Loader} loader
 */
async function loadPage(page, url, loader) {
  const file = await pageFile(page, url);
  const texture = (await isKtx2(file))
    ? await loadKtx2(page, file, loader)
    : new Texture({
        source: new ImageSource({ resource: await decodePage(page, file), autoGenerateMipmaps: page.mipmaps }),
      });
  texture.source.alphaMode = 'premultiplied-alpha';
  texture.source.scaleMode = page.nearest ? 'nearest' : 'linear';
  return texture;
}

/** @type {LoaderParser<KilnAsset>} */
export const kilnLoader = {
  extension: { type: ExtensionType.LoadParser, name: 'loadKiln' },
  id: 'kiln',
  name: 'loadKiln',

  // Bundlers turn small files into data: URLs. "S0lMT" is how "KILN" starts in Base64.
  test: (url) => checkExtension(url, '.kiln') || /^data:[^,]*;base64,S0lMT/.test(url),

  async load(url, _asset, loader) {
    const rig = load(await (await download(url)).arrayBuffer());
    const pages = rig.pages.map((page) => loadPage(page, url, /** @type {Loader} */ (loader)));
    return { rig, textures: await Promise.all(pages) };
  },

  unload(asset) {
    asset.textures.forEach((texture) => texture.destroy(true));
  },
};
