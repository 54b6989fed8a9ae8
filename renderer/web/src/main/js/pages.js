/** @import { Page } from './types/index.js' */

/**
 * @param {string} url
 * @returns {Promise<Blob>}
 */
export async function download(url) {
  const name = url.startsWith('data:') ? 'a data: URL' : url;
  const response = await fetch(url).catch((cause) => {
    const remedy = url.startsWith('file:') ? ' Serve the folder over HTTP, or use a data: URL.' : '';
    throw new Error(`${name} cannot be fetched.${remedy}`, { cause });
  });
  if (!response.ok) {
    throw new Error(`${name} cannot be fetched: the server answered ${response.status}.`);
  }
  return response.blob();
}

/**
 * A page's image file: from inside the .kiln, or from beside it.
 * @param {Page} page
 * @param {string} rigUrl
 * @returns {Promise<Blob>}
 */
export async function pageFile(page, rigUrl) {
  if (page.image) {
    return new Blob([page.image]);
  }
  const names = page.file.split(/[/\\]/);
  if (names[0] === '' || names.includes('..')) {
    throw new Error(`The page "${page.file}" leads outside its folder.`);
  }
  if (/^(data|blob):/.test(rigUrl)) {
    throw new Error(`The page "${page.file}" is not in the .kiln. Convert it with --embed.`);
  }
  return download(new URL(names.map(encodeURIComponent).join('/'), rigUrl).href);
}

/** @param {Blob} file */
export async function isKtx2(file) {
  return (await file.slice(1, 7).text()) === 'KTX 20';
}

/**
 * The pixels, premultiplied whatever the page's alpha mode, since filtering straight alpha leaves fringes.
 * @param {Page} page
 * @param {Blob} file
 * @returns {Promise<ImageBitmap>}
 */
export function decodePage(page, file) {
  const premultiplyAlpha = page.premultiplied ? 'none' : 'premultiply';
  return createImageBitmap(file, { premultiplyAlpha, colorSpaceConversion: 'none' }).catch(async (cause) => {
    const problem = (await isKtx2(file))
      ? 'is KTX2, which only kiln-player/pixi loads. Convert it to PNG or WebP'
      : 'is not an image that this browser decodes';
    throw new Error(`The page "${page.file}" ${problem}.`, { cause });
  });
}
