// Cinder pops balloons. The arrow keys walk, the pointer aims and a click fires.
/** @import { ColorSource, PointData } from 'pixi.js' */
/** @import { KilnEvent } from 'kiln-player' */
import { Application, Assets, Container, Graphics } from 'pixi.js';
import { KilnCharacter } from 'kiln-player/pixi';

/** The world's height. Its width follows the window. */
const HEIGHT = 900;
const GROUND = 780;

// In seconds of the animation "aim": the arm is raised, the shot is about to leave, and the recoil is over.
const RAISED = 0.9;
const FIRING = 1.15;
const RECOVERED = 1.45;

/** A balloon, a shot or a puff of dust. */
class Ball extends Graphics {
  /**
   * @param {PointData} position
   * @param {PointData} velocity
   * @param {number} radius
   * @param {ColorSource} color
   * @param {number} secondsLeft
   */
  constructor(position, velocity, radius, color, secondsLeft) {
    super({ position });
    this.circle(0, 0, radius).fill(color);
    this.velocity = velocity;
    this.radius = radius;
    this.secondsLeft = secondsLeft;
  }

  /** @param {number} seconds */
  move(seconds) {
    this.position.set(this.x + this.velocity.x * seconds, this.y + this.velocity.y * seconds);
    this.secondsLeft -= seconds;
    if (this.secondsLeft < 0) {
      this.destroy();
    }
  }

  /** @param {Ball} other */
  touches(other) {
    return Math.hypot(this.x - other.x, this.y - other.y) < this.radius + other.radius;
  }
}

class Balloons extends Container {
  /** @type {Container<Ball>} */
  balloons = new Container();
  /** @type {Container<Ball>} */
  shots = new Container();
  /** @type {Container<Ball>} */
  dust = new Container();
  /** In the window's pixels. */
  pointer = { x: innerWidth, y: innerHeight / 2 };
  /** @type {Set<string>} */
  keys = new Set();
  untilBalloon = 0;
  popped = 0;

  /** @param {KilnCharacter} hero */
  constructor(hero) {
    super();
    const ground = new Graphics().rect(0, GROUND - 30, 9000, HEIGHT).fill('#4d424d');
    this.addChild(this.balloons, ground, this.dust, hero, this.shots);
    this.hero = hero;
    // A glow on the hand, behind the body and in front of the far arm.
    hero.addToSlot('far-hand', new Graphics({ blendMode: 'add' }).circle(60, 0, 34).fill('#ffb34740'));
    hero.player.setDefaultMix(0.15);
    hero.player.setListener({ event: (_, event) => this.hear(event) });
    this.legs = hero.player.play(0, 'idle').loop(true);
    this.arm = hero.player.play(1, 'aim').startAt(RAISED).speed(0);
  }

  fire() {
    this.arm = this.hero.player.play(1, 'aim').startAt(FIRING).mix(0.05);
  }

  /** @param {number} seconds */
  steer(seconds) {
    const { hero } = this;
    const way = Number(this.keys.has('ArrowRight')) - Number(this.keys.has('ArrowLeft'));
    const gait = way === 0 ? 'idle' : 'walk';
    if (this.legs.animation !== gait) {
      this.legs = hero.player.play(0, gait).loop(true);
    }
    if (this.arm.time >= RECOVERED) {
      this.arm = hero.player.play(1, 'aim').startAt(RAISED).speed(0);
    }
    hero.x = Math.max(150, Math.min(hero.x + 220 * way * seconds, innerWidth / this.scale.x - 150));
    hero.scale.x = this.toLocal(this.pointer).x < hero.x ? -1 : 1;
    const target = hero.toRig(this.pointer);
    hero.player.moveIkTarget('aim', target.x, target.y);
  }

  /**
   * The animations say when a foot lands and when a shot leaves.
   * @param {KilnEvent} event
   */
  hear(event) {
    if (event.name === 'fire') {
      const from = this.placeOf('spark');
      const elbow = this.placeOf('far-forearm');
      const angle = Math.atan2(from.y - elbow.y, from.x - elbow.x);
      this.shots.addChild(new Ball(from, { x: 1500 * Math.cos(angle), y: 1500 * Math.sin(angle) }, 14, 'gold', 2));
    } else if (event.name === 'footstep') {
      const foot = this.placeOf(`${event.text}-foot`);
      this.dust.addChild(new Ball({ x: foot.x - 30, y: GROUND }, { x: 0, y: -80 }, 14, 'tan', 0.5));
    }
  }

  /** @param {string} bone */
  placeOf(bone) {
    return this.toLocal(this.hero.fromRig(this.hero.player.bone(bone)));
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.scale.set(innerHeight / HEIGHT);
    this.steer(seconds);
    this.hero.update(seconds);
    this.untilBalloon -= seconds;
    if (this.untilBalloon < 0) {
      this.untilBalloon = 0.7;
      const start = { x: (Math.random() * innerWidth) / this.scale.x, y: GROUND + 20 };
      const balloon = new Ball(start, { x: 0, y: -130 }, 48, { h: 360 * Math.random(), s: 55, v: 95 }, 8);
      this.balloons.addChild(balloon.moveTo(0, 48).lineTo(6, 130).stroke({ color: 'gray', width: 2 }));
    }
    [...this.balloons.children, ...this.shots.children, ...this.dust.children].forEach((ball) => ball.move(seconds));
    for (const balloon of this.balloons.children.filter((it) => this.shots.children.some((shot) => shot.touches(it)))) {
      balloon.destroy();
      document.getElementsByTagName('output')[0].value = String(++this.popped);
      this.hero.player.setSkins([this.popped % 10 < 5 ? 'default' : 'cobalt', 'sprout']);
    }
  }
}

async function start() {
  const app = new Application();
  await app.init({ resizeTo: window, background: '#21263d', resolution: devicePixelRatio, autoDensity: true });
  document.body.append(app.canvas);
  const hero = new KilnCharacter(await Assets.load('cinder.kiln'), { x: 400, y: GROUND, autoUpdate: false });
  const game = app.stage.addChild(new Balloons(hero));
  addEventListener('keydown', (event) => game.keys.add(event.key));
  addEventListener('keyup', (event) => game.keys.delete(event.key));
  addEventListener('blur', () => game.keys.clear());
  addEventListener('pointermove', ({ x, y }) => (game.pointer = { x, y }));
  addEventListener('pointerdown', ({ x, y }) => {
    game.pointer = { x, y };
    game.fire();
  });
  app.ticker.add((ticker) => game.advance(ticker.deltaMS / 1000));
}

start();
