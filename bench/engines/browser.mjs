// Usage: node browser.mjs pixi|manifest|phaser|css SPRITES [premultiplied|ktx2]
// Has the engine draw every sprite of atlases/ on grey, takes a screenshot, and compares it with the source files.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';

const WIDTH = 2400;
const GAP = 2;
const GREY = 128;
const SCRIPTS = { pixi: 'pixi.js/dist/pixi.min.js', phaser: 'phaser/dist/phaser.min.js' };
SCRIPTS.manifest = SCRIPTS.pixi;
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.png': 'image/png', '.webp': 'image/webp',
  '.wasm': 'application/wasm' };
const here = path.dirname(fileURLToPath(import.meta.url));
const [engine, folder, kind] = process.argv.slice(2);
// Premultiplying and blending each round once. A KTX2 is compressed again for the GPU, which moves single pixels far,
// so its sprites are judged by their root mean square difference.
const TOLERANCE = kind === 'ktx2' ? 16 : 2;

function readSprite(file) {
  const image = PNG.sync.read(fs.readFileSync(path.join(folder, file)));
  const guide = file.endsWith('.9.png') ? 1 : 0;
  const name = file.replace(/(\.9)?\.png$/, '').replaceAll(path.sep, '/');
  return { name, image, guide, width: image.width - 2 * guide, height: image.height - 2 * guide };
}

// Puts the sprites in rows, and returns the height of all.
function arrange(sprites) {
  let x = 0, y = 0, bottom = 0;
  for (const sprite of sprites.sort((a, b) => b.height - a.height)) {
    if (x + sprite.width > WIDTH) [x, y] = [0, bottom + GAP];
    Object.assign(sprite, { x, y });
    x += sprite.width + GAP;
    bottom = Math.max(bottom, y + sprite.height);
  }
  return bottom + bottom % 2; // On a canvas of odd size Phaser draws everything half a pixel off.
}

async function screenshot(sprites, height) {
  const places = sprites.map(({ name, x, y }) => ({ name, x, y }));
  fs.writeFileSync(path.join(here, 'index.html'), `<!doctype html><meta charset="utf-8">
    <body style="margin:0;background:#808080">
    ${engine === 'css' ? '<link rel="stylesheet" href="atlases/css.css">' : `<script src="node_modules/${SCRIPTS[engine]}"></script>`}
    <script src="page.js"></script><script>draw.${engine}(${JSON.stringify(places)}, ${WIDTH}, ${height}, ${kind === 'premultiplied'})</script>`);
  let picture;
  let finish;
  const finished = new Promise((resolve) => { finish = resolve; });
  const server = http.createServer(async (request, response) => {
    const file = path.join(here, decodeURIComponent(new URL(request.url, 'http://localhost').pathname));
    if (request.method === 'POST') {
      picture = Buffer.from(Buffer.concat(await request.toArray()).toString().split(',')[1], 'base64');
      finish();
    } else if (request.url === '/drawn') {
      await finished; // The page's load event, on which the browser leaves, waits for this.
    }
    const found = file.startsWith(here) && fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    response.writeHead(found ? 200 : 404, { 'Content-Type': TYPES[path.extname(file)] ?? 'application/json' });
    response.end(found ? fs.readFileSync(file) : '');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const profile = fs.mkdtempSync(path.join(here, 'profile-'));
  const shot = path.join(here, `${engine}.png`);
  try {
    await promisify(execFile)(process.env.CHROMIUM ?? 'chromium', [
      '--headless', '--no-sandbox', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync',
      '--disable-background-networking', '--disable-component-update', '--enable-unsafe-swiftshader',
      '--hide-scrollbars', `--user-data-dir=${profile}`, `--window-size=${WIDTH},${height + 200}`,
      `--screenshot=${shot}`, `http://127.0.0.1:${server.address().port}/index.html`], { timeout: 120_000 });
  } finally {
    server.close();
    server.closeAllConnections();
    fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
  if (picture) fs.writeFileSync(shot, picture);
  return PNG.sync.read(fs.readFileSync(shot));
}

function difference({ image, guide, width, height, x, y }, drawn) {
  let worst = 0;
  let squares = 0;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const from = 4 * ((row + guide) * image.width + column + guide);
      const at = 4 * ((y + row) * drawn.width + x + column);
      const alpha = image.data[from + 3] / 255;
      for (let channel = 0; channel < 3; channel++) {
        const expected = Math.round(image.data[from + channel] * alpha + GREY * (1 - alpha));
        worst = Math.max(worst, Math.abs(expected - drawn.data[at + channel]));
        squares += (expected - drawn.data[at + channel]) ** 2;
      }
    }
  }
  return kind === 'ktx2' ? Math.ceil(Math.sqrt(squares / (3 * width * height))) : worst;
}

const sprites = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.png')).map(readSprite);
const drawn = await screenshot(sprites, arrange(sprites));
const differences = sprites.map((sprite) => difference(sprite, drawn));
const wrong = differences.filter((value) => !(value <= TOLERANCE)).length;
const text = fs.readdirSync(path.join(here, 'atlases')).filter((file) => file.startsWith(engine) && !/\.(png|webp|ktx2)$|^css\.json$/.test(file))
  .map((file) => fs.readFileSync(path.join(here, 'atlases', file), 'utf8')).join('');
const counts = [/"trimmed":true|padding:/g, /"rotated":true/g, /borders"/gi].map((mark) => text.match(mark)?.length ?? 0);
console.log(`| ${[sprites.length, ...counts, 0, Math.max(...differences), wrong].join(' | ')} |`);
process.exit(wrong === 0 ? 0 : 1);
