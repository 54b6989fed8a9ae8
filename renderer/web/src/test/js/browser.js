/** @import { AddressInfo } from 'node:net' */
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import puppeteer from 'puppeteer-core';

const MODULE = fileURLToPath(new URL('../../..', import.meta.url));

/** @type {Record<string, string>} */
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

const IMPORTS = {
  'kiln-player': '/module/target/package/index.js',
  'kiln-player/element': '/module/target/package/element.js',
  'kiln-player/pixi': '/module/target/package/pixi.js',
  'pixi.js': '/module/node_modules/pixi.js/dist/pixi.mjs',
};

const BLANK_PAGE = `<!doctype html><link rel="icon" href="data:,">
  <script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script><body style="margin: 0">`;

/**
 * Serves a folder on the loopback address, with this module under /module and an empty page at /blank.html.
 * @param {string} folder
 */
async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = join('/', decodeURIComponent((request.url ?? '').split('?')[0]));
    const file = path.startsWith('/module/') ? join(MODULE, path.slice('/module/'.length)) : join(folder, path);
    const body = path === '/blank.html' ? BLANK_PAGE : await readFile(file).catch(() => null);
    response.writeHead(body ? 200 : 404, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', () => listening(null)));
  return server;
}

/**
 * Starts the Chromium that CHROME_BIN names, with software WebGL, on a served folder.
 * @param {string} folder
 */
export async function openBrowser(folder) {
  const browser = await puppeteer.launch({
    executablePath: process.env.CHROME_BIN ?? '/usr/bin/chromium',
    args: ['--no-sandbox', '--enable-unsafe-swiftshader', '--disable-dev-shm-usage'],
    timeout: 120_000,
  });
  const server = await serve(folder);
  const origin = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
  return {
    /** The list gathers the page's uncaught errors. */
    async open(path = '/blank.html') {
      const page = await browser.newPage();
      /** @type {unknown[]} */
      const errors = [];
      page.on('pageerror', (error) => errors.push(error));
      page.setDefaultTimeout(120_000);
      await page.goto(origin + path);
      return { page, errors };
    },

    async close() {
      await browser.close();
      server.close();
    },
  };
}
