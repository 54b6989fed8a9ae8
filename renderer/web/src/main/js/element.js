/** @import { Box, Playback, Player } from './types/index.js' */
/** @import * as Api from './types/element.js' */
/** @import { Asset } from './assets.js' */
import { assetAt, assetOf } from './assets.js';
import { PlayerAttributes } from './attributes.js';
import { fitAnimation, frameBox } from './camera.js';
import { WebGlPainter } from './webgl.js';

/** In seconds. After a longer gap, as in a hidden tab, the animation goes on from where it was. */
const LONGEST_FRAME = 0.25;

/** In seconds: a frame of `kiln render`'s physics, and enough more that rounding never loses a step. */
const PHYSICS_FRAME = 1 / 60 + 1e-9;

/** In pixels. Every WebGL 2 device can draw this size. */
const LONGEST_SIDE = 4096;

/** In milliseconds, while the browser refuses a context. */
const CONTEXT_RETRY = 1000;

const HOST_STYLE = `
  :host { display: inline-block; position: relative; }
  :host([hidden]) { display: none; }
  canvas { position: absolute; inset: 0; width: 100%; height: 100%; }`;

/** @implements {Omit<Api.KilnPlayerElement, 'addEventListener'>} */
export class KilnPlayerElement extends PlayerAttributes {
  static observedAttributes = 'src animation skin loop mix background view zoom width height'.split(' ');

  /** @type {Set<KilnPlayerElement>} */
  static #connected = new Set();
  /** @type {WebGlPainter | null} */
  static #painter = null;
  static #nextContextTry = 0;
  static #isTicking = false;
  static #latestTick = 0;

  canvas = document.createElement('canvas');
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
  #style = new CSSStyleSheet();
  #sizeObserver = new ResizeObserver(() => (this.#isStale = true));
  #viewObserver = new IntersectionObserver((entries) => (this.#isOnScreen = entries.at(-1)?.isIntersecting ?? true));

  /** @type {Promise<Asset> | null} */
  #source = null;
  /** @type {Asset | null} */
  #asset = null;
  /** @type {Player | null} */
  #player = null;
  /** @type {Playback | null} */
  #playback = null;
  /** @type {Box | null} */
  #fitted = null;
  /** @type {ArrayLike<number>} */
  #background = [0, 0, 0, 0];
  #pan = { x: 0, y: 0 };
  #isStale = true;
  #isOnScreen = true;
  #isSeeking = false;
  #hasToldOfNoContext = false;

  /** @type {Promise<void>} */
  ready = Promise.resolve();

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [this.#style];
    root.append(this.canvas);
    this.#applySize();
    this.canvas.addEventListener('contextrestored', () => (this.#isStale = true));
  }

  connectedCallback() {
    // A property that was set before this class was defined would hide its setter.
    for (const [name, value] of Object.entries(this).filter(([name]) => name in PlayerAttributes.prototype)) {
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    KilnPlayerElement.#connected.add(this);
    this.#sizeObserver.observe(this);
    this.#viewObserver.observe(this);
    if (!KilnPlayerElement.#isTicking) {
      KilnPlayerElement.#isTicking = true;
      requestAnimationFrame(KilnPlayerElement.#tick);
    }
  }

  disconnectedCallback() {
    KilnPlayerElement.#connected.delete(this);
    this.#sizeObserver.disconnect();
    this.#viewObserver.disconnect();
    KilnPlayerElement.#freeTextures();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    this.#isStale = true;
    if (name === 'src' && value !== before) {
      this.#show(value ? assetAt(new URL(value, document.baseURI).href) : null);
    } else if (name === 'width' || name === 'height') {
      this.#applySize();
    } else if (name === 'background') {
      this.#background = rgbaOf(value);
    } else if (this.#player && ['animation', 'skin', 'loop', 'mix'].includes(name)) {
      try {
        this.#apply(this.#player, name);
      } catch (error) {
        this.#fail(error);
      }
    }
  }

  get rig() {
    return this.#asset?.rig ?? null;
  }

  get player() {
    return this.#player;
  }

  get playback() {
    return this.#playback;
  }

  get pan() {
    return this.#pan;
  }

  set pan({ x, y }) {
    this.#pan = { x, y };
    this.#isStale = true;
  }

  get shownView() {
    const rig = this.rig;
    const box = this.view ?? (rig && (this.#fitted ??= fitAnimation(rig, this.#skins(), this.#animationName())));
    return frameBox(box ?? { x: 0, y: 0, width: 1, height: 1 }, this.#pixelSize(), this.zoom, this.#pan);
  }

  get currentTime() {
    return this.#playback?.time ?? 0;
  }

  set currentTime(seconds) {
    this.seek(seconds);
  }

  get duration() {
    return this.#playback?.duration ?? 0;
  }

  /** @type {Api.KilnPlayerElement['load']} */
  load(data, url = '') {
    this.removeAttribute('src');
    this.#show(assetOf(data, new URL(url, document.baseURI).href));
    return this.ready;
  }

  /** @param {number} seconds */
  seek(seconds) {
    const player = this.#player;
    if (!player || !this.#playback) {
      return;
    }
    // A loop's very end is its start again.
    const time = Math.max(0, Math.min(seconds, this.duration * (this.loop ? 1 - 1e-6 : 1)));
    const playback = player.play(0, this.#playback.animation).mix(0).loop(this.loop);
    const replayed = this.rig?.hasPhysics ? time : 0;
    this.#isSeeking = true;
    try {
      playback.startAt(time - replayed);
      player.resetPhysics();
      player.update(0);
      for (let left = replayed; left > 0; left -= PHYSICS_FRAME) {
        player.update(left > PHYSICS_FRAME - 1e-6 ? PHYSICS_FRAME : left);
      }
    } finally {
      this.#isSeeking = false;
    }
    this.#isStale = true;
  }

  /** @type {Api.KilnPlayerElement['toWorld']} */
  toWorld({ clientX, clientY }) {
    const view = this.shownView;
    const place = this.canvas.getBoundingClientRect();
    return {
      x: view.x + ((clientX - place.left) / place.width) * view.width,
      y: view.y + ((place.bottom - clientY) / place.height) * view.height,
    };
  }

  draw() {
    this.#player?.update(0);
    this.#paint();
  }

  #paint() {
    const { width, height } = this.#pixelSize();
    if (this.canvas.width !== width || this.canvas.height !== height || !this.#asset) {
      Object.assign(this.canvas, { width, height });
    }
    this.#isStale = false;
    if (!this.#asset || !this.#player) {
      return;
    }
    const painter = this.#usablePainter();
    const view = this.shownView;
    painter?.paint(this.#context, this.#player.draw(), this.#asset.images, view, this.#background);
    if (!painter || painter.isLost) {
      this.#isStale = true;
      return;
    }
    const scale = width / view.width;
    this.#context.save();
    this.#context.setTransform(scale, 0, 0, -scale, -view.x * scale, height + view.y * scale);
    this.#emit('draw', { context: this.#context, pixel: view.width / (this.clientWidth || width) });
    this.#context.restore();
  }

  /** @param {number} now in milliseconds */
  static #tick(now) {
    const seconds = Math.max(0, Math.min(LONGEST_FRAME, (now - KilnPlayerElement.#latestTick) / 1000));
    KilnPlayerElement.#latestTick = now;
    KilnPlayerElement.#isTicking = KilnPlayerElement.#connected.size > 0;
    if (KilnPlayerElement.#isTicking) {
      requestAnimationFrame(KilnPlayerElement.#tick);
    }
    for (const element of KilnPlayerElement.#connected) {
      try {
        element.#advance(seconds);
      } catch (error) {
        // One element's listener must not stop the others.
        reportError(error);
      }
    }
  }

  static #freeTextures() {
    const images = [...KilnPlayerElement.#connected].flatMap((element) => element.#asset?.images ?? []);
    KilnPlayerElement.#painter?.keepOnly(new Set(images));
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const isRunning = this.#player !== null && !this.paused;
    if (isRunning || this.#isStale) {
      this.#player?.update(isRunning ? seconds * this.speed : 0);
      this.#isStale = true;
      if (this.#isOnScreen) {
        this.#paint();
      }
    }
  }

  /** A lost context is replaced by a new one, and the pages are uploaded again as they are drawn. */
  #usablePainter() {
    if (KilnPlayerElement.#painter?.isLost !== false && performance.now() >= KilnPlayerElement.#nextContextTry) {
      KilnPlayerElement.#painter = WebGlPainter.create();
      KilnPlayerElement.#nextContextTry = KilnPlayerElement.#painter ? 0 : performance.now() + CONTEXT_RETRY;
    }
    if (!KilnPlayerElement.#painter && !this.#hasToldOfNoContext) {
      this.#hasToldOfNoContext = true;
      this.#fail(new Error('The browser gives no WebGL 2 context.'));
    }
    return KilnPlayerElement.#painter;
  }

  /** @param {Promise<Asset> | null} source */
  #show(source) {
    this.#source = source;
    this.#asset = this.#player = this.#playback = null;
    this.#isStale = true;
    KilnPlayerElement.#freeTextures();
    this.ready = Promise.resolve(source).then((asset) => {
      if (asset && this.#source === source) {
        this.#start(asset);
      }
    });
    this.ready.catch((error) => this.#source === source && this.#fail(error));
  }

  /** @param {Asset} asset */
  #start(asset) {
    const player = asset.rig.createPlayer();
    this.#asset = asset;
    this.#player = player;
    this.#isStale = true;
    player.addListener({
      start: (playback) => {
        this.#playback = playback.track === 0 ? playback : this.#playback;
        this.#emit('start', { playback });
      },
      complete: (playback) => this.#emit('complete', { playback }),
      end: (playback) => this.#emit('end', { playback }),
      event: (playback, event) => this.#emit('event', { playback, ...event }),
    });
    ['mix', 'skin', 'animation'].forEach((name) => this.#apply(player, name));
    player.update(0);
    this.dispatchEvent(new Event('load'));
  }

  /**
   * @param {Player} player
   * @param {string} attribute
   */
  #apply(player, attribute) {
    if (attribute === 'mix') {
      player.setDefaultMix(this.mix);
    } else if (attribute === 'loop') {
      this.seek(this.currentTime);
    } else if (attribute === 'skin') {
      player.setSkins(this.#skins());
      this.#fitted = null;
    } else {
      const name = this.#animationName();
      const mix = this.paused ? 0 : this.mix;
      this.#playback =
        name === null
          ? null
          : player
              .play(0, name)
              .loop(this.loop)
              .mix(this.#playback ? mix : 0);
      if (name === null) {
        player.stop(0, mix);
      }
      this.#fitted = null;
    }
  }

  /** Without the attribute, the first animation. With an empty one, none. */
  #animationName() {
    return (this.animation ?? this.rig?.animations[0]) || null;
  }

  #skins() {
    const names = this.skin ?? '';
    return this.rig?.skins.includes(names) ? [names] : names.split(/\s*,\s*/).filter(Boolean);
  }

  #pixelSize() {
    const scale = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(this.clientWidth, this.clientHeight));
    return {
      width: Math.max(1, Math.round(this.clientWidth * scale)),
      height: Math.max(1, Math.round(this.clientHeight * scale)),
    };
  }

  #applySize() {
    this.#style.replaceSync(`${HOST_STYLE} :host { width: ${this.width}px; height: ${this.height}px; }`);
  }

  /**
   * @param {string} type
   * @param {object} detail
   */
  #emit(type, detail) {
    if (!this.#isSeeking) {
      this.dispatchEvent(new CustomEvent(type, { detail }));
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    const message = error instanceof Error ? error.message : String(error);
    if (this.dispatchEvent(new ErrorEvent('error', { error, message, cancelable: true }))) {
      console.error(`<kiln-player>: ${message}`);
    }
  }
}

/**
 * Straight r, g, b, a of any CSS colour, from 0 to 255.
 * @param {string | null} color
 */
function rgbaOf(color) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d'));
  context.fillStyle = 'transparent';
  context.fillStyle = color ?? 'transparent';
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
}

if (!customElements.get('kiln-player')) {
  customElements.define('kiln-player', KilnPlayerElement);
}
