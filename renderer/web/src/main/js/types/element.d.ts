import type { Box, KilnEvent, Playback, Player, Point, Rig } from './index.js';

export interface KilnPlayerEventMap extends HTMLElementEventMap {
  start: CustomEvent<{ playback: Playback }>;
  complete: CustomEvent<{ playback: Playback }>;
  end: CustomEvent<{ playback: Playback }>;
  event: CustomEvent<KilnEvent & { playback: Playback }>;
  /** After each picture. The context draws over it in world units, and `pixel` is one CSS pixel in them. */
  draw: CustomEvent<{ context: CanvasRenderingContext2D; pixel: number }>;
}

/** `<kiln-player>`. Importing this module defines it. */
export class KilnPlayerElement extends HTMLElement {
  /** The URL of a `.kiln`. A `data:` URL needs its pages embedded. */
  src: string | null;
  /** Null plays the first animation, and "" shows the setup pose. */
  animation: string | null;
  /** Names, with commas between. */
  skin: string | null;
  /** A CSS colour, which blend modes act on. Null is transparent. */
  background: string | null;
  loop: boolean;
  paused: boolean;
  speed: number;
  /** Seconds of crossfade when the animation changes. */
  mix: number;
  /** In CSS pixels, unless a style sets the size. */
  width: number;
  height: number;

  /** The box to show, in world units. Null fits the whole animation. */
  view: Box | null;
  /** Magnifies the view about its centre. */
  zoom: number;
  /** Moves the view, in world units. Assign a new point to change it. */
  pan: Readonly<Point>;
  /** What the canvas covers, after zoom and pan. */
  readonly shownView: Box;

  /** Settles when the latest source has loaded or failed. */
  readonly ready: Promise<void>;
  readonly rig: Rig | null;
  /** The element updates it on each frame, unless it is paused. */
  readonly player: Player | null;
  /** What track 0 plays. */
  readonly playback: Playback | null;
  /** In seconds. Setting it seeks. */
  currentTime: number;
  readonly duration: number;
  readonly canvas: HTMLCanvasElement;

  /** Shows a file from its bytes. Pages that it does not embed are looked for beside `url`. */
  load(data: BufferSource | Blob, url?: string): Promise<void>;
  /** Jumps to a time and fires no events. Physics is played from 0, as `kiln render` plays it. */
  seek(seconds: number): void;
  /** Poses and draws now: a paused element needs it after a change made through `player`. */
  draw(): void;
  /** Where a pointer is, in world units. */
  toWorld(pointer: { clientX: number; clientY: number }): Point;

  addEventListener<K extends keyof KilnPlayerEventMap>(
    type: K,
    listener: (event: KilnPlayerEventMap[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    'kiln-player': KilnPlayerElement;
  }
}
