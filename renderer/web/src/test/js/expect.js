// Assertions for both Node and the browser.

/**
 * @param {unknown} actual
 * @param {unknown} expected
 */
export function expectEqual(actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) {
    throw new Error(`Expected ${JSON.stringify(expected)}, but got ${JSON.stringify(actual)}`);
  }
}

/**
 * @param {ArrayLike<number>} actual
 * @param {number[]} expected
 */
export function expectNear(actual, expected, tolerance = 0.01) {
  if (actual.length !== expected.length || !expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance)) {
    throw new Error(`Expected ${expected} within ${tolerance}, but got ${Array.from(actual)}`);
  }
}

/**
 * @param {() => unknown} work
 * @param {RegExp} message
 */
export async function expectError(work, message) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Error && message.test(error.message)) {
      return;
    }
    throw error;
  }
  throw new Error(`Expected an error like ${message}`);
}
