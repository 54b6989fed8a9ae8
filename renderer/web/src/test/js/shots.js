// Draws the shots of WebFramesTest, and gives each as a PNG's data: URL.
import { addElement, loadCharacter, startPixi } from './pictures.js';

/** @typedef {{ url: string, skin: string, animation: string, time: number, viewport: number[], size: number[] }} Shot */

/** @type {Shot[]} */
const shots = await (await fetch('/shots.json')).json();

export async function element() {
  const pictures = [];
  for (const { url, skin, animation, time, viewport, size } of shots) {
    const [width, height] = size;
    const view = viewport.join(' ');
    const player = addElement({ src: url, skin, animation, view, width, height, background: '#808080', loop: 'false' });
    player.paused = true;
    pictures.push(
      await player.ready.then(() => {
        player.seek(time);
        player.draw();
        return player.canvas.toDataURL();
      }, String),
    );
    player.remove();
  }
  return pictures;
}

export async function pixi() {
  const app = await startPixi();
  const pictures = [];
  for (const { url, skin, animation, time, viewport, size } of shots) {
    const character = app.stage.addChild(await loadCharacter(url));
    const scale = size[0] / viewport[2];
    app.renderer.resize(size[0], size[1]);
    character.scale.set(scale);
    character.position.set(-viewport[0] * scale, size[1] + viewport[1] * scale);
    character.player.setSkins([skin]);
    character.player.play(0, animation);
    character.update(0);
    // Drawn on the way too, so that the last picture depends on PixiJS's batches being kept up to date.
    const steps = character.rig.hasPhysics ? Math.round(time * 60) : 2;
    for (let step = 0; step < steps; step++) {
      if (step >= steps - 2) {
        app.render();
      }
      character.update(character.rig.hasPhysics ? 1 / 60 + 1e-9 : time / 2);
    }
    app.render();
    pictures.push(app.canvas.toDataURL());
    character.destroy();
  }
  return pictures;
}
