import { existsSync, readFileSync } from 'node:fs';
import { KilnError, load } from '#kiln-player';

/** For each file that WebCoreTest forged: the rule that refuses it, or "plays". */
export function verdicts() {
  const found = [];
  while (existsSync(`${found.length}.kiln`)) {
    try {
      const rig = load(readFileSync(`${found.length}.kiln`));
      const player = rig.createPlayer();
      for (const animation of rig.animations) {
        player.play(0, animation);
        player.update(0.3);
        player.draw();
      }
      found.push('plays');
    } catch (error) {
      found.push(error instanceof KilnError ? error.rule : String(error));
    }
  }
  return found;
}
