// Runs in the browser: draws each sprite with its untrimmed top left corner at its place.

// Holds the page's load event back until the returned function has sent the canvas.
function awaitCanvas() {
  document.body.appendChild(new Image()).src = '/drawn';
  return (canvas) => fetch('/canvas', { method: 'POST', body: canvas.toDataURL() });
}

const draw = {
  async pixi(places, width, height, premultiplied) {
    const send = awaitCanvas();
    const renderer = await PIXI.autoDetectRenderer({ width, height, background: 0x808080, preference: 'webgl' });
    const transcoder = new URL('node_modules/pixi.js/transcoders/ktx/libktx', location.href);
    PIXI.setKTXTranscoderPath({ jsUrl: `${transcoder}.js`, wasmUrl: `${transcoder}.wasm` });
    PIXI.extensions.add(PIXI.loadKTX2);
    // What "pack --premultiply" tells the user to do.
    const data = premultiplied ? { textureOptions: { alphaMode: 'premultiplied-alpha' } } : {};
    const sheet = await PIXI.Assets.load({ src: 'atlases/pixi.json', data });
    const stage = new PIXI.Container();
    for (const { name, x, y } of places) {
      stage.addChild(PIXI.Sprite.from(`${name}.png`)).position.set(x, y);
    }
    const frames = [sheet, ...sheet.linkedSheets].flatMap((page) => Object.values(page.animations).flat());
    if (!frames.includes(undefined)) renderer.render(stage);
    send(renderer.canvas);
  },

  // The sheets of "kiln bundle", by their manifest alone. Of their two scales PixiJS must take the full one.
  async manifest(places, width, height) {
    const send = awaitCanvas();
    const renderer = await PIXI.autoDetectRenderer({ width, height, background: 0x808080, preference: 'webgl' });
    await PIXI.Assets.init({ basePath: 'atlases/web/', manifest: 'manifest.json' });
    await PIXI.Assets.loadBundle('a & é');
    const sheet = await PIXI.Assets.load('a & é/pixi');
    const stage = new PIXI.Container();
    for (const { name, x, y } of places) {
      stage.addChild(PIXI.Sprite.from(`${name}.png`)).position.set(x, y);
    }
    if (sheet.resolution === 1) renderer.render(stage);
    send(renderer.canvas);
  },

  phaser(places, width, height) {
    const send = awaitCanvas();
    new Phaser.Game({
      type: Phaser.WEBGL, width, height, backgroundColor: '#808080', audio: { noAudio: true },
      scene: {
        preload() {
          this.load.multiatlas('atlas', 'atlases/phaser.json', 'atlases');
        },
        create() {
          places.forEach(({ name, x, y }) => this.add.image(x, y, 'atlas', `${name}.png`).setOrigin(0));
          this.game.events.once('postrender', () => {
            send(this.game.canvas);
            this.game.loop.stop();
          });
        },
      },
    });
  },

  css(places) {
    for (const { name, x, y } of places) {
      const element = document.body.appendChild(document.createElement('span'));
      element.className = `sprite sprite-${name.replace(/\s/g, '-')}`;
      element.style.cssText = `position: absolute; left: ${x}px; top: ${y}px`;
    }
  },
};
