// Builds the example game, which the working folder holds with the package installed, and plays it.
import { build } from 'vite';
import { openBrowser } from './browser.js';
import { expectEqual } from './expect.js';

export async function popsABalloon() {
  await build({ logLevel: 'error', build: { minify: false } });
  const browser = await openBrowser('dist');
  try {
    const { page, errors } = await browser.open('/index.html');
    await page.setViewport({ width: 480, height: 270 });
    // Balloons now rise in one column, to the character's right.
    await page.evaluate(() => void (Math.random = () => 0.75));
    await page.waitForSelector('canvas');
    let popped = '0';
    for (let shot = 0; shot < 200 && popped === '0' && errors.length === 0; shot++) {
      await page.mouse.click(360, 170, { delay: 300 });
      popped = await page.$eval('output', (output) => output.value);
    }
    expectEqual([errors.map(String), popped === '0'], [[], false]);
  } finally {
    await browser.close();
  }
}
