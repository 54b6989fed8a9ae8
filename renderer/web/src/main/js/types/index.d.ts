// Coordinates are the rig's, with y up. Times are in seconds and angles in degrees, anticlockwise.
// An unknown name, or a number that is not finite, throws an Error.

/** Decodes and checks a `.kiln`. Throws a {@link KilnError} for a damaged one. */
export function load(data: ArrayBufferLike | ArrayBufferView): Rig;

/** A fault in a file. */
export class KilnError extends Error {
  constructor(rule: string, message: string);
  /** As `kiln validate` names it, such as "checksum-mismatch". */
  readonly rule: string;
}

export interface Point {
  x: number;
  y: number;
}

/** `x` and `y` are its left and bottom. */
export interface Box extends Point {
  width: number;
  height: number;
}

/** A character. Any number of players share one. */
export interface Rig {
  /** Parents before their children. */
  readonly bones: readonly string[];
  /** In setup draw order, from the back. */
  readonly slots: readonly string[];
  readonly skins: readonly string[];
  readonly animations: readonly string[];
  readonly events: readonly string[];
  readonly ikConstraints: readonly string[];
  readonly pages: readonly Page[];
  readonly hasPhysics: boolean;

  bone(name: string): { name: string; parent: string | null; length: number };
  slot(name: string): { name: string; bone: string };
  /** `frameRate` is 0 if time is continuous. */
  animation(name: string): {
    name: string;
    duration: number;
    frameRate: number;
    events: readonly (KilnEvent & { time: number })[];
  };
  /** The keys that a slot has in any skin. */
  attachments(slot: string): readonly string[];
  /** In the default skin and the setup pose. */
  createPlayer(): Player;
}

/** One texture. */
export interface Page {
  /** Relative to the `.kiln`. */
  readonly file: string;
  /** The image file, if it is embedded. */
  readonly image: Uint8Array<ArrayBuffer> | null;
  readonly width: number;
  readonly height: number;
  readonly premultiplied: boolean;
  readonly nearest: boolean;
  readonly mipmaps: boolean;
}

/** What a game sets takes effect with the next update, and lasts. What it reads is the latest update's. */
export interface Player {
  readonly rig: Rig;

  /** Starts an animation with the next update, fading from what the track plays, and empties the track's queue. */
  play(track: number, animation: string): Playback;
  /** Plays an animation after what the track has. */
  queue(track: number, animation: string): Playback;
  stop(track: number, mixSeconds: number): void;
  /** The crossfade between animations that have none of their own. It starts as 0. */
  setDefaultMix(seconds: number): void;
  setMix(from: string, to: string, seconds: number): void;
  update(seconds: number): void;

  /** Replaces the listener of the last such call. */
  setListener(listener: Listener | null): void;
  addListener(listener: Listener): void;
  removeListener(listener: Listener): void;

  /** Puts these skins over the default one. Where they have the same key, the last wins. */
  setSkins(skins: readonly string[]): void;
  /** Shows a key of the skins, or nothing, whatever the animations key. */
  setAttachment(slot: string, key: string | null): void;
  releaseAttachment(slot: string): void;
  /** Multiplies every slot's colour. Channels are from 0 to 1. */
  setTint(red: number, green: number, blue: number, alpha: number): void;
  setSlotTint(slot: string, red: number, green: number, blue: number, alpha: number): void;

  /** Physics reacts to the movement. To teleport, then call `resetPhysics`. */
  setPosition(x: number, y: number): void;
  /** A negative factor mirrors. */
  setScale(x: number, y: number): void;
  /** Has physics react to a movement that the game applies itself when it draws. */
  movePhysics(dx: number, dy: number): void;
  resetPhysics(): void;

  /** Holds a bone at a world point, after the keys and before the constraints. */
  moveBone(bone: string, x: number, y: number): void;
  moveIkTarget(constraint: string, x: number, y: number): void;
  /** Adds to a bone's keyed position, in its parent's space. */
  offsetBone(bone: string, dx: number, dy: number): void;
  /** Adds to a bone's keyed rotation. */
  rotateBone(bone: string, degrees: number): void;
  /** Multiplies a bone's keyed scale. */
  scaleBone(bone: string, x: number, y: number): void;
  /** Gives a bone back to the keys. */
  releaseBone(bone: string): void;
  releaseIkTarget(constraint: string): void;

  /** It follows each update. */
  bone(name: string): WorldTransform;
  /** Whether the skins let a bone be posed. */
  isActive(bone: string): boolean;
  /** A point attachment, shown or not. The next call for that point reuses the result. */
  point(slot: string, key: string): WorldTransform;
  /** The name of what a slot shows. */
  attachment(slot: string): string | null;
  /** World x, y for each vertex of the region or mesh shown; empty for none. The next call reuses the array. */
  vertices(slot: string): Float32Array;
  /** Around what shows, before clipping; all 0 if nothing does. The next call reuses the object. */
  bounds(): Readonly<Box>;
  /** The frontmost bounding box that holds a point. */
  hitTest(x: number, y: number): string | null;
  hitTestSegment(fromX: number, fromY: number, toX: number, toY: number): string | null;

  /** The pose as triangles, for a renderer. The next call reuses the list. */
  draw(): DrawList;
}

/** One animation on one track. Speed, alpha and additive can change at any time; set the rest before it starts. */
export interface Playback {
  readonly animation: string;
  readonly duration: number;
  readonly track: number;
  readonly time: number;
  /** Whether it has played to its end and holds its last pose. */
  readonly isFinished: boolean;

  loop(looping: boolean): this;
  wrap(direction: 'forward' | 'reverse' | 'pingpong'): this;
  speed(factor: number): this;
  /** How much of it covers the tracks below, from 0 to 1. */
  alpha(share: number): this;
  /** Whether it adds its difference from the setup pose to the tracks below. */
  additive(adds: boolean): this;
  /** The length of its fade-in. */
  mix(seconds: number): this;
  startAt(seconds: number): this;
  startAtFrame(frame: number): this;
  /** At the first event of this name, or at 0. */
  startAtLabel(name: string): this;
}

/** Called at the end of each update. It may call the player, but not update it. */
export interface Listener {
  start?(playback: Playback): void;
  /** A pass is over: each loop, and each way of a ping-pong. */
  complete?(playback: Playback): void;
  /** It has faded out. */
  end?(playback: Playback): void;
  event?(playback: Playback, event: KilnEvent): void;
}

export interface KilnEvent {
  name: string;
  intValue: number;
  floatValue: number;
  text: string;
  /** A sound file's path. */
  audio: string | null;
  volume: number;
  balance: number;
}

/** Takes (u, v) to (a·u + b·v + x, c·u + d·v + y). */
export interface WorldTransform extends Readonly<Point> {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly rotation: number;
  pointX(u: number, v: number): number;
  pointY(u: number, v: number): number;
}

export type Blend = 'normal' | 'additive' | 'multiply' | 'screen';

/** Clipped triangles in draw order. A batch is a run that shares a page and a blend mode. */
export interface DrawList {
  /** Eleven numbers each: x, y, u, v, the tint's r, g, b, a, and the r, g, b that black is tinted to. */
  readonly vertices: Float32Array;
  readonly vertexCount: number;
  readonly indices: Int32Array;
  readonly indexCount: number;
  readonly batchCount: number;
  page(batch: number): number;
  blend(batch: number): Blend;
  /** The batch's first place in `indices`. */
  start(batch: number): number;
  /** The place after its last. */
  end(batch: number): number;
  /** The place in `indices` after a slot's triangles, for drawing something just in front of it. */
  endOfSlot(slot: string): number;
}
