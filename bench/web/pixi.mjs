import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openBrowser } from '../../renderer/web/src/test/js/browser.js';
import { bundle, median, MODULE, WORK } from './tools.mjs';

const WARM_FRAMES = 50;
const FRAMES = 30;

const page = `
  import { Spine } from '@esotericsoftware/spine-pixi-v8';
  import { KilnCharacter } from '${MODULE}target/package/pixi.js';
  import { setUp } from '${fileURLToPath(new URL('raptors.mjs', import.meta.url))}';
  export default () => setUp(KilnCharacter, Spine);`;
writeFileSync(`${WORK}/page.js`, bundle(page));

const browser = await openBrowser(WORK);
try {
  const { page } = await browser.open();
  const stages = await page.evaluateHandle(async (url) => (await import(url)).default(), '/page.js');
  const session = await page.createCDPSession();
  await session.send('Performance.enable');
  const threadSeconds = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
  };
  /** @type {number[][]} */
  const times = [[], []];
  for (let turn = 0; turn < 2 * (WARM_FRAMES + FRAMES); turn++) {
    const start = await threadSeconds();
    await stages.evaluate((it, side) => it.frame(side), turn % 2);
    times[turn % 2].push(1000 * ((await threadSeconds()) - start));
    await stages.evaluate((it) => it.finish());
  }
  const [ours, theirs] = times.map((all) => median(all.slice(WARM_FRAMES)));
  console.log('| Less is better | kiln-player | spine-pixi-v8 | Ratio |\n|---|---:|---:|---:|');
  console.log(
    `| ms a frame for 200 raptors | ${ours.toFixed(1)} | ${theirs.toFixed(1)} | ${(ours / theirs).toFixed(2)} |`,
  );
} finally {
  await browser.close();
}
