// The page of `kiln diff --report`: two players on one clock for each change, and a slider over each pair of images.

/**
 * @typedef {{ asset: string, animation: string, duration: number, skins: string[] }} Take
 * @typedef {{ x: number, y: number, width: number, height: number }} View
 * @typedef {{ seconds: number, view: View, before: Take | null, after: Take | null }} Scene
 * @typedef {HTMLElementTagNameMap['kiln-player']} Player
 */

/** An image of fewer pixels along its longer side is shown with hard pixels. */
const SMALL_IMAGE = 160;

/** Around an image in its frame, in CSS pixels, as the style sheet has it. */
const PADDING = 16;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 */
function find(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`The page has no ${selector}`);
  }
  return element;
}

/** @param {string} id */
function fromTemplate(id) {
  return find(document, `template#${id}`, HTMLTemplateElement).content.cloneNode(true);
}

/** Both versions of one change. Its players exist only while it is near the screen, since each holds its pages. */
class Comparison {
  /** @type {{ player: Player, take: Take }[]} */
  #shown = [];
  #frame = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(fromTemplate('players'));
    this.root = root;
    this.scene = /** @type {Scene} */ (JSON.parse(root.dataset.scene ?? ''));
    this.duration = Math.max(this.scene.before?.duration ?? 0, this.scene.after?.duration ?? 0);
    this.seconds = 0;
    this.slider = find(root, '.time', HTMLInputElement);
    this.button = find(root, '.play', HTMLButtonElement);
    this.slider.max = String(this.duration);
    this.slider.oninput = () => this.stopAt(this.slider.valueAsNumber);
    this.button.onclick = () => (this.#frame ? this.stopAt(this.seconds) : this.play());
    find(root, '.peak', HTMLButtonElement).onclick = () => this.stopAt(this.scene.seconds);
    for (const control of root.querySelectorAll('.timed')) {
      control.toggleAttribute('hidden', this.duration === 0);
    }

    const mode = find(root, '.mode', HTMLButtonElement);
    const share = find(root, '.share', HTMLInputElement);
    mode.hidden = !this.scene.before || !this.scene.after;
    if (mode.hidden) {
      find(root, '.peak', HTMLButtonElement).hidden = true;
    }
    mode.onclick = () => {
      const overlay = root.classList.toggle('overlay');
      mode.ariaPressed = String(overlay);
      find(root, 'label', HTMLLabelElement).hidden = !overlay;
    };
    share.oninput = () => root.style.setProperty('--share', share.value);
    this.stopAt(this.scene.seconds);
  }

  open() {
    for (const version of /** @type {const} */ (['before', 'after'])) {
      const figure = find(this.root, `figure.${version}`, HTMLElement);
      const take = this.scene[version];
      figure.dataset.empty = 'Not in this version';
      if (take) {
        void this.#load(figure, take);
      }
    }
  }

  close() {
    this.stopAt(this.seconds);
    for (const { player } of this.#shown.splice(0)) {
      player.remove();
    }
  }

  /**
   * @param {HTMLElement} figure
   * @param {Take} take
   */
  async #load(figure, take) {
    const player = document.createElement('kiln-player');
    Object.assign(player, { paused: true, loop: false, background: '#808080', view: this.scene.view });
    player.animation = take.animation;
    figure.append(player);
    this.#shown.push({ player, take });
    try {
      const text = atob(find(document, `#${take.asset}`, HTMLScriptElement).text);
      await player.load(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)));
      // The attribute would split a name at its commas.
      player.player?.setSkins(take.skins);
      this.#show(this.seconds);
    } catch (error) {
      figure.dataset.empty = `It cannot be drawn here: ${error instanceof Error ? error.message : String(error)}`;
      player.remove();
    }
  }

  play() {
    const start = performance.now() - 1000 * this.seconds;
    const step = () => {
      this.#show(((performance.now() - start) / 1000) % this.duration);
      this.#frame = requestAnimationFrame(step);
    };
    this.button.textContent = 'Pause';
    step();
  }

  /** @param {number} seconds */
  stopAt(seconds) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.button.textContent = 'Play';
    this.#show(seconds);
  }

  /** @param {number} seconds */
  #show(seconds) {
    this.seconds = seconds;
    this.slider.value = String(seconds);
    find(this.root, 'output', HTMLOutputElement).value = `${seconds.toFixed(3)} s`;
    for (const { player, take } of this.#shown) {
      if (player.rig) {
        player.seek(Math.min(seconds, take.duration));
        player.draw();
      }
    }
  }
}

/** @param {HTMLElement} frame */
function addSlider(frame) {
  const images = [...frame.querySelectorAll('img')];
  const sides = images.flatMap((image) => [image.getAttribute('width'), image.getAttribute('height')]).map(Number);
  frame.classList.toggle('small', Math.max(...sides) < SMALL_IMAGE);
  if (images.length === 2) {
    frame.append(fromTemplate('wipe'));
    frame.classList.add('wipe');
    const slider = find(frame, 'input', HTMLInputElement);
    const cut = () => frame.style.setProperty('--cut', `${slider.value}%`);
    slider.oninput = cut;
    const [width = 1, height = 1] = sides;
    const drawn = Math.min(frame.clientWidth - 2 * PADDING, ((frame.clientHeight - 2 * PADDING) * width) / height);
    slider.valueAsNumber = 50 + (100 * (Number(frame.dataset.cut) - 0.5) * drawn) / frame.clientWidth;
    cut();
  }
}

for (const element of document.querySelectorAll('div')) {
  if (element.classList.contains('images')) {
    addSlider(element);
  } else if (element.classList.contains('players')) {
    const comparison = new Comparison(element);
    const watch = new IntersectionObserver(
      (entries) => {
        comparison.close();
        if (entries.at(-1)?.isIntersecting) {
          comparison.open();
        }
      },
      { rootMargin: '600px' },
    );
    watch.observe(element);
  }
}
