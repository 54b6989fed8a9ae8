import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openBrowser } from '../../renderer/web/src/test/js/browser.js';
import { bundle, median, MODULE, WORK } from './tools.mjs';

const page = `
  import { Spine } from '@esotericsoftware/spine-pixi-v8';
  import { KilnCharacter } from '${MODULE}target/package/pixi.js';
  import { race } from '${fileURLToPath(new URL('raptors.mjs', import.meta.url))}';
  export default () => race(KilnCharacter, Spine);`;
writeFileSync(`${WORK}/page.js`, bundle(page));

const browser = await openBrowser(WORK);
try {
  const { page } = await browser.open();
  /** @type {number[][]} */
  const times = await page.evaluate(async (url) => (await import(url)).default(), '/page.js');
  const [ours, theirs] = times.map(median);
  console.log('| Less is better | kiln-player | spine-pixi-v8 | Ratio |\n|---|---:|---:|---:|');
  console.log(
    `| ms a frame for 200 raptors | ${ours.toFixed(1)} | ${theirs.toFixed(1)} | ${(ours / theirs).toFixed(2)} |`,
  );
} finally {
  await browser.close();
}
