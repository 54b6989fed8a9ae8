import { readFileSync } from 'node:fs';
import { load } from '#kiln-player';

/**
 * Plays what WebPosesTest played, and gives the furthest that a number of each rig lies from the JVM's.
 * @returns {number[]}
 */
export function worstErrors() {
  /** For each rig, a take of each animation. @type {{ skin: number, seconds: number[] }[][]} */
  const scripts = JSON.parse(readFileSync('scripts.json', 'utf8'));
  return scripts.map((takes, number) => {
    const rig = load(readFileSync(`${number}.kiln`));
    const expected = new Float32Array(new Uint8Array(readFileSync(`${number}.floats`)).buffer);
    let worst = 0;
    let at = 0;
    const compare = (/** @type {Float32Array} */ values) => {
      worst = Math.max(worst, Math.abs(values.length - expected[at++]));
      for (let i = 0; i < values.length; i++, at++) {
        worst = Object.is(values[i], expected[at]) ? worst : Math.max(worst, Math.abs(values[i] - expected[at]));
      }
    };
    const player = rig.createPlayer();
    player.setDefaultMix(0.1);
    takes.forEach(({ skin, seconds }, take) => {
      player.setSkins([rig.skins[skin]]);
      player.play(0, rig.animations[take]).loop(true);
      for (const step of seconds) {
        player.update(step);
        rig.slots.forEach((slot) => compare(player.vertices(slot)));
      }
      const list = player.draw();
      compare(list.vertices.subarray(0, 11 * list.vertexCount));
    });
    return at === expected.length && worst < 1e9 ? worst : 1e9;
  });
}
