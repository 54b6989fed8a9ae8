/** The element's attributes, as typed properties. */
export class PlayerAttributes extends HTMLElement {
  get src() {
    return this.getAttribute('src');
  }

  set src(url) {
    this.#reflect('src', url);
  }

  get animation() {
    return this.getAttribute('animation');
  }

  set animation(name) {
    this.#reflect('animation', name);
  }

  get skin() {
    return this.getAttribute('skin');
  }

  set skin(names) {
    this.#reflect('skin', names);
  }

  get background() {
    return this.getAttribute('background');
  }

  set background(color) {
    this.#reflect('background', color);
  }

  get loop() {
    return this.getAttribute('loop') !== 'false';
  }

  set loop(looping) {
    this.#reflect('loop', Boolean(looping));
  }

  get paused() {
    return this.hasAttribute('paused');
  }

  set paused(paused) {
    this.toggleAttribute('paused', Boolean(paused));
  }

  get speed() {
    return this.#number('speed', 1);
  }

  set speed(factor) {
    this.#reflect('speed', factor);
  }

  get mix() {
    return this.#number('mix', 0);
  }

  set mix(seconds) {
    this.#reflect('mix', seconds);
  }

  get zoom() {
    return this.#number('zoom', 1) || 1;
  }

  set zoom(factor) {
    this.#reflect('zoom', factor);
  }

  get view() {
    const [x, y, width, height] = (this.getAttribute('view') ?? '')
      .trim()
      .split(/[\s,]+/)
      .map(Number);
    return Number.isFinite(x + y) && width > 0 && height > 0 ? { x, y, width, height } : null;
  }

  set view(box) {
    this.#reflect('view', box && [box.x, box.y, box.width, box.height].join(' '));
  }

  get width() {
    return this.#number('width', 300);
  }

  set width(pixels) {
    this.#reflect('width', pixels);
  }

  get height() {
    return this.#number('height', 300);
  }

  set height(pixels) {
    this.#reflect('height', pixels);
  }

  /**
   * @param {string} name
   * @param {number} otherwise for an attribute that is absent, negative or no number
   */
  #number(name, otherwise) {
    const value = parseFloat(this.getAttribute(name) ?? '');
    return value >= 0 && value < Infinity ? value : otherwise;
  }

  /**
   * @param {string} name
   * @param {string | number | boolean | null} value
   */
  #reflect(name, value) {
    if (value === null) {
      this.removeAttribute(name);
    } else {
      this.setAttribute(name, String(value));
    }
  }
}
