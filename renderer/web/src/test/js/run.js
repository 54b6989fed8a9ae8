// Calls each export of a module here, in the working folder, and writes what it returned or threw to results.json.
// Usage: run.js node|browser MODULE. In the browser each call has a page of its own.
import { readFile, writeFile } from 'node:fs/promises';

const [place, file] = process.argv.slice(2);
const source = await readFile(new URL(file, import.meta.url), 'utf8');
const names = [...source.matchAll(/^export (?:async )?function (\w+)/gm)].map((found) => found[1]);
const browser = place === 'browser' ? await (await import('./browser.js')).openBrowser('.') : null;

/** @param {string} name */
async function call(name) {
  if (!browser) {
    return (await import(`./${file}`))[name]();
  }
  const { page, errors } = await browser.open();
  try {
    const url = `/module/src/test/js/${file}`;
    const value = await page.evaluate(async (url, name) => (await import(url))[name](), url, name);
    if (errors.length > 0) {
      throw errors[0];
    }
    return value;
  } finally {
    await page.close();
  }
}

/** @type {Record<string, { value?: unknown, error?: string }>} */
const results = {};
for (const name of names) {
  results[name] = await call(name).then(
    (value) => ({ value }),
    (error) => ({ error: String(error?.stack ?? error) }),
  );
}
await browser?.close();
await writeFile('results.json', JSON.stringify(results));
