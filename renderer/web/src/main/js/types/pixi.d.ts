import { ViewContainer } from 'pixi.js';
import type { Container, ContainerOptions, PointData, Texture } from 'pixi.js';
import type { Player, Rig } from './index.js';

/** What `Assets.load` gives for a `.kiln`, once this module is imported. */
export interface KilnAsset {
  readonly rig: Rig;
  /** One for each of the rig's pages. */
  readonly textures: readonly Texture[];
}

/** A display object that plays a character. Its origin is the rig's, and it stands upright in PixiJS's y-down space. */
export class KilnCharacter extends ViewContainer {
  constructor(asset: KilnAsset, options?: ContainerOptions & { autoUpdate?: boolean });

  readonly renderPipeId: string;
  batched: boolean;
  readonly rig: Rig;
  /** Its coordinates are the rig's, with y up. */
  readonly player: Player;
  /** Whether `Ticker.shared` updates it. It starts as true. */
  autoUpdate: boolean;

  /** Moves time on. Call this, and not the player's `update`. Physics reacts to changes of `position`. */
  update(seconds: number): void;
  /** Draws an object just in front of a slot, following that slot's bone. `object.removeFromParent()` undoes it. */
  addToSlot<T extends Container>(slot: string, object: T): T;
  /** A global point, such as a pointer event's `global`, in the player's coordinates. */
  toRig(point: PointData): PointData;
  /** One of the player's points, such as a bone, in global coordinates. */
  fromRig(point: PointData): PointData;

  updateBounds(): void;
}
