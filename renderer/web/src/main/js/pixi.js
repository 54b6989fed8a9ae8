/** @import { ContainerOptions, DestroyOptions, InstructionSet, PointData, Renderer, RenderLayer } from 'pixi.js' */
/** @import { DrawList } from './types/index.js' */
/** @import * as Api from './types/pixi.js' */
/** @import { TriangleRun } from './pixi-batcher.js' */
import { Container, extensions, ExtensionType, Matrix, Ticker, ViewContainer } from 'pixi.js';
import { KilnBatcher } from './pixi-batcher.js';
import { kilnLoader } from './pixi-loader.js';
import { BatchedShape, runsBetween } from './pixi-runs.js';

const boneMatrix = new Matrix();

/** @implements {Api.KilnCharacter} */
export class KilnCharacter extends ViewContainer {
  renderPipeId = 'kiln';
  batched = true;
  allowChildren = true;

  #textures;
  #autoUpdate = false;
  /** The position at the latest update. NaN before the first. */
  #lastPosition = { x: NaN, y: NaN };
  /** For each slot that holds objects, their parent, which follows its bone. @type {Map<string, Container>} */
  #holders = new Map();
  /** @type {string[]} */
  #heldSlots = [];

  /** Null when the pose is newer. @type {DrawList | null} */
  #list = null;
  #shape = new BatchedShape();
  /** @type {TriangleRun[]} */
  #runs = [];

  /**
   * @param {Api.KilnAsset} asset
   * @param {ContainerOptions & { autoUpdate?: boolean }} [options]
   */
  constructor(asset, { autoUpdate = true, children = [], parent, ...options } = {}) {
    if (!asset?.rig) {
      throw new TypeError('KilnCharacter takes what Assets.load gives for a .kiln');
    }
    super({});
    this.rig = asset.rig;
    this.player = asset.rig.createPlayer();
    this.#textures = asset.textures;
    this.autoUpdate = autoUpdate;
    // Not before, since a size or a parent reads the fields above.
    Object.assign(this, options);
    children.forEach((child) => this.addChild(child));
    parent?.addChild(this);
  }

  get autoUpdate() {
    return this.#autoUpdate;
  }

  set autoUpdate(updates) {
    Ticker.shared.remove(this.#tick, this);
    this.#autoUpdate = updates;
    if (updates) {
      Ticker.shared.add(this.#tick, this);
    }
  }

  /** @param {Ticker} ticker */
  #tick(ticker) {
    this.update(ticker.deltaMS / 1000);
  }

  /** @param {number} seconds */
  update(seconds) {
    this.#movePhysics();
    this.player.update(seconds);
    // A listener may have destroyed it.
    if (!this.destroyed) {
      this.#holders.forEach(this.#follow, this);
      this.#list = null;
      this.onViewUpdate();
    }
  }

  /** Only its own movement counts, so that scrolling the parent shakes nothing. */
  #movePhysics() {
    const dx = this.x - this.#lastPosition.x;
    const dy = this.y - this.#lastPosition.y;
    this.#lastPosition.x = this.x;
    this.#lastPosition.y = this.y;
    if (dx || dy) {
      this.updateLocalTransform();
      const { a, b, c, d } = this.localTransform;
      const determinant = a * d - b * c;
      if (determinant) {
        this.player.movePhysics((d * dx - c * dy) / determinant, (b * dx - a * dy) / determinant);
      }
    }
  }

  /** @type {Api.KilnCharacter['addToSlot']} */
  addToSlot(slot, object) {
    let holder = this.#holders.get(slot);
    if (!holder) {
      holder = new Container({ label: this.rig.slot(slot).bone });
      holder.includeInBuild = false;
      this.#holders.set(slot, holder);
      this.#heldSlots.push(slot);
      this.#follow(this.addChild(holder));
    }
    return holder.addChild(object);
  }

  /** @param {Container} holder its label is its bone */
  #follow(holder) {
    if (!holder.destroyed) {
      const { a, b, c, d, x, y } = this.player.bone(holder.label);
      holder.setFromMatrix(boneMatrix.set(a, -c, -b, d, x, -y));
    }
  }

  /** @param {PointData} point */
  toRig(point) {
    const { x, y } = this.toLocal(point);
    return { x, y: -y };
  }

  /** @param {PointData} point */
  fromRig({ x, y }) {
    return this.toGlobal({ x, y: -y });
  }

  /** @param {DestroyOptions} [options] */
  destroy(options) {
    if (!this.destroyed) {
      this.autoUpdate = false;
      super.destroy(options);
    }
  }

  // PixiJS and the pipe below call the rest.

  updateBounds() {
    const { x, y, width, height } = this.player.bounds();
    this._bounds.set(x, -y - height, x + width, -y);
  }

  /**
   * @param {InstructionSet} instructions
   * @param {Renderer} renderer
   * @param {RenderLayer} layer
   */
  collectRenderablesSimple(instructions, renderer, layer) {
    // A renderer that started before this module was imported has missed the extension.
    /** @type {{ kiln?: KilnPipe }} */ (renderer.renderPipes).kiln ??= new KilnPipe(renderer);
    super.collectRenderablesSimple(instructions, renderer, layer);
  }

  /**
   * Batches the triangles, with each slot's objects in their place.
   * @param {InstructionSet} instructions
   * @param {Renderer} renderer
   */
  batch(instructions, renderer) {
    const list = (this.#list ??= this.player.draw());
    this.#shape.set(list, this.#heldSlots);
    this.#runs = [];
    let drawn = 0;
    const drawUpTo = (/** @type {number} */ end) => {
      for (const run of runsBetween(list, drawn, end, this, this.#textures)) {
        renderer.renderPipes.batch.addToBatch(run, instructions);
        this.#runs.push(run);
      }
      drawn = end;
    };
    for (const [slot, holder] of [...this.#holders].sort(([a], [b]) => list.endOfSlot(a) - list.endOfSlot(b))) {
      if (holder.parent === this) {
        drawUpTo(list.endOfSlot(slot));
        holder.includeInBuild = true;
        holder.collectRenderables(instructions, renderer, /** @type {RenderLayer} */ (this.parentRenderLayer));
        holder.includeInBuild = false;
      }
    }
    drawUpTo(list.indexCount);
  }

  needsBatching() {
    return this.#isBatched() && !this.#shape.holds((this.#list ??= this.player.draw()), this.#heldSlots);
  }

  writeVertices() {
    if (this.#isBatched()) {
      const { vertices } = (this.#list ??= this.player.draw());
      for (const run of this.#runs) {
        run.positions = vertices;
        run._batcher.updateElement(run);
      }
    }
  }

  /** One that is hidden is batched again when it shows. */
  #isBatched() {
    return this.globalDisplayStatus === 7;
  }
}

class KilnPipe {
  static extension = { type: [ExtensionType.WebGLPipes, ExtensionType.WebGPUPipes], name: 'kiln' };

  #renderer;

  /** @param {Renderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
  }

  /**
   * @param {KilnCharacter} character
   * @param {InstructionSet} instructions
   */
  addRenderable(character, instructions) {
    character.batch(instructions, this.#renderer);
  }

  /** @param {KilnCharacter} character */
  validateRenderable(character) {
    return character.needsBatching();
  }

  /** @param {KilnCharacter} character */
  updateRenderable(character) {
    character.writeVertices();
  }

  destroy() {}
}

extensions.add(kilnLoader, KilnBatcher, KilnPipe);
