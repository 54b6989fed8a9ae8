// The controls of viewer.html. Every name from the asset is set as text.

/** For a source that has no frames of its own. */
const STEPS_A_SECOND = 30;
const EVENT_SHOWN_MS = 1500;
const MOST_EVENTS_SHOWN = 6;
const GLIDE_MS = 250;
const PLAY_ICON = 'M4 2v14l12-7z';
const PAUSE_ICON = 'M4 3h4v12H4zM10 3h4v12h-4z';

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {string} selector */
const inputs = (selector) => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(selector)]);

const stage = /** @type {HTMLElementTagNameMap['kiln-player']} */ (find('kiln-player'));
const animation = () => (stage.animation ? stage.rig?.animation(stage.animation) : undefined);

/**
 * @param {string} list the id of the animations or of the skins
 * @param {{ name: string, label?: string, note?: string, checked: boolean }} choice
 */
function addChoice(list, { name, label = name, note = '', checked }) {
  const row = document.createElement('label');
  const type = list === 'skins' ? 'checkbox' : 'radio';
  row.append(
    Object.assign(document.createElement('input'), { type, name: list, value: name, checked }),
    Object.assign(document.createElement('span'), { textContent: label }),
    Object.assign(document.createElement('small'), { textContent: note }),
  );
  find(`#${list}`).append(row);
}

/** @param {boolean} paused */
function pause(paused) {
  if (!paused && !stage.loop && stage.currentTime >= stage.duration) {
    stage.seek(0);
  }
  stage.paused = paused;
  find('#play').ariaLabel = find('#play').title = paused ? 'Play' : 'Pause';
  find('#play path').setAttribute('d', paused ? PLAY_ICON : PAUSE_ICON);
}

/** @param {number} frames */
function step(frames) {
  const rate = animation()?.frameRate || STEPS_A_SECOND;
  const count = Math.max(1, Math.ceil(stage.duration * rate - 1e-3));
  const frame = Math.floor(stage.currentTime * rate + 1e-2) + frames;
  pause(true);
  // A little past the frame's start, which a key's rounded time may lie after.
  stage.seek(((stage.loop ? (frame + count) % count : frame) + 1e-3) / rate);
}

/** The camera moves to the new animation's box over a moment, so that a crossfade can be followed. */
function chooseAnimation() {
  const from = stage.shownView;
  stage.view = null;
  stage.animation = inputs('#animations :checked')[0]?.value ?? '';
  const marks = (animation()?.events ?? []).map(({ name, time }) => {
    const mark = Object.assign(document.createElement('i'), { title: `${name} at ${time.toFixed(2)} s` });
    mark.style.left = `${(100 * time) / (stage.duration || 1)}%`;
    return mark;
  });
  find('#marks').replaceChildren(...marks);
  const to = stage.shownView;
  const [chosen, start] = [stage.animation, performance.now()];
  const glide = () => {
    const left = 1 - (performance.now() - start) / GLIDE_MS;
    const isFitted = stage.zoom === 1 && !stage.pan.x && !stage.pan.y;
    const at = (/** @type {keyof typeof to} */ key) => to[key] + (from[key] - to[key]) * left * left;
    if (stage.animation === chosen) {
      const moves = left > 0 && isFitted && !stage.paused;
      stage.view = moves ? { x: at('x'), y: at('y'), width: at('width'), height: at('height') } : null;
      if (moves) {
        requestAnimationFrame(glide);
      }
    }
  };
  glide();
}

/** @param {number} by */
function nextAnimation(by) {
  const choices = inputs('#animations input');
  const next = choices.at((choices.findIndex((choice) => choice.checked) + by) % choices.length);
  next?.click();
  next?.focus();
}

/** @param {string[]} names later ones lie over earlier ones */
function wear(names) {
  // The attribute, which the camera follows, cannot hold a list of names with commas in them.
  stage.skin = (names.length > 1 ? names.filter((name) => !/,|^\s|\s$/.test(name)) : names).join();
  stage.player?.setSkins(names);
  inputs('#skins input').forEach((choice) => (choice.checked = names.includes(choice.value)));
}

function applySettings() {
  stage.speed = 2 ** input('speed').valueAsNumber;
  stage.mix = input('mix').valueAsNumber;
  stage.zoom = 2 ** input('zoom').valueAsNumber;
  stage.background = input('background').value;
  if (stage.loop !== input('loop').checked) {
    stage.loop = input('loop').checked;
  }
  const texts = {
    speed: `${stage.speed.toFixed(2)}×`,
    mix: `${stage.mix} s`,
    zoom: `${Math.round(100 * stage.zoom)}%`,
  };
  for (const [id, text] of Object.entries(texts)) {
    input(id).ariaValueText = find(`#${id} + output`).textContent = text;
  }
}

/**
 * @param {number} doublings
 * @param {{ clientX: number, clientY: number }} [about] the point that stays in its place
 */
function zoom(doublings, about) {
  const before = about && stage.toWorld(about);
  input('zoom').valueAsNumber += doublings;
  applySettings();
  if (about && before) {
    drag(before, about);
  }
}

/**
 * Brings a point of the world under a pointer.
 * @param {{ x: number, y: number }} point
 * @param {{ clientX: number, clientY: number }} pointer
 */
function drag(point, pointer) {
  const now = stage.toWorld(pointer);
  stage.pan = { x: stage.pan.x + point.x - now.x, y: stage.pan.y + point.y - now.y };
}

function fit() {
  stage.pan = { x: 0, y: 0 };
  zoom(-input('zoom').valueAsNumber);
}

/** One finger or the mouse pans; two fingers or the wheel zoom. */
function followPointers() {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let pinch = 0;
  stage.onpointerdown = (event) => {
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    pinch = 0;
  };
  stage.onpointerup = stage.onpointercancel = (event) => pointers.delete(event.pointerId);
  stage.onpointermove = (event) => {
    const before = pointers.get(event.pointerId);
    const other = [...pointers.values()].find((pointer) => pointer !== before);
    if (before && other) {
      const gap = Math.log2(1 + Math.hypot(event.clientX - other.clientX, event.clientY - other.clientY));
      pinch ||= input('zoom').valueAsNumber - gap;
      zoom(gap + pinch - input('zoom').valueAsNumber, other);
    } else if (before) {
      drag(stage.toWorld(before), event);
    }
    if (before) {
      pointers.set(event.pointerId, event);
    }
  };
  stage.onwheel = (event) => {
    event.preventDefault();
    zoom(-Math.sign(event.deltaY) * Math.min(0.25, Math.max(0.05, Math.abs(event.deltaY) / 400)), event);
  };
}

/** A control that has the focus keeps the keys that it uses itself. */
function followKeys() {
  /** @type {Record<string, () => void>} */
  const actions = {
    ' ': () => pause(!stage.paused),
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    ArrowUp: () => nextAnimation(-1),
    ArrowDown: () => nextAnimation(1),
    '+': () => zoom(0.25),
    '=': () => zoom(0.25),
    '-': () => zoom(-0.25),
    f: fit,
    b: () => input('bones').click(),
  };
  document.onkeydown = (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const owners = event.key === ' ' ? 'button, select, [type=checkbox]' : 'select, .row *';
    const isOwned = /^( |Arrow)/.test(event.key) && /** @type {Element} */ (event.target).matches(owners);
    if (action && !isOwned && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  };
}

/** @param {{ context: CanvasRenderingContext2D, pixel: number }} canvas */
function drawBones({ context, pixel }) {
  const { rig, player } = stage;
  context.lineWidth = pixel;
  context.strokeStyle = '#000a';
  context.fillStyle = '#ffd54ad0';
  for (const name of rig && player ? rig.bones.filter((bone) => player.isActive(bone)) : []) {
    const { x = 0, y = 0, a = 0, c = 0 } = player?.bone(name) ?? {};
    const length = rig?.bone(name).length ?? 0;
    const angle = Math.atan2(c, a);
    context.beginPath();
    context.arc(x, y, 3.5 * pixel, angle + Math.PI / 2, angle + (length > 0 ? 1.5 : 2.5) * Math.PI);
    if (length > 0) {
      context.lineTo(x + a * length, y + c * length);
    }
    context.closePath();
    context.fill();
    context.stroke();
  }
}

/** @param {{ name: string, intValue: number, floatValue: number, text: string | null }} event */
function showEvent({ name, intValue, floatValue, text }) {
  const item = document.createElement('li');
  item.textContent = [name, intValue, Number(floatValue.toPrecision(6)), text].filter(Boolean).join(' · ');
  find('#fired').append(item);
  if (find('#fired').childElementCount > MOST_EVENTS_SHOWN) {
    find('#fired li').remove();
  }
  setTimeout(() => item.remove(), EVENT_SHOWN_MS);
}

function start() {
  const rig = /** @type {NonNullable<typeof stage.rig>} */ (stage.rig);
  /** @type {{ animation: string, skins: string[] }} */
  const first = JSON.parse(find('#asset').dataset.start ?? '');
  let worn = first.skins;
  for (const name of rig.animations) {
    const note = `${rig.animation(name).duration.toFixed(2)} s`;
    addChoice('animations', { name, note, checked: name === first.animation });
  }
  addChoice('animations', { name: '', label: 'Setup pose', checked: !first.animation });
  rig.skins.filter((name) => name !== 'default').forEach((name) => addChoice('skins', { name, checked: false }));
  find('fieldset:has(#skins)').hidden = !find('#skins').hasChildNodes();
  find('#facts').textContent = `Bones: ${rig.bones.length} · Slots: ${rig.slots.length} · Events: ${rig.events.length}`;

  find('#animations').onchange = chooseAnimation;
  find('#skins').onchange = (event) => {
    const { value, checked } = /** @type {HTMLInputElement} */ (event.target);
    worn = [...worn.filter((name) => name !== value), ...(checked ? [value] : [])];
    wear(worn);
  };
  find('#settings').oninput = applySettings;
  find('#play').onclick = () => pause(!stage.paused);
  find('#back').onclick = () => step(-1);
  find('#forward').onclick = () => step(1);
  find('#fit').onclick = fit;
  input('scrub').oninput = () => {
    pause(true);
    stage.seek(input('scrub').valueAsNumber);
  };
  stage.addEventListener('event', ({ detail }) => showEvent(detail));
  stage.addEventListener('complete', () => stage.loop || pause(true));
  stage.addEventListener('draw', ({ detail }) => {
    Object.assign(input('scrub'), { max: stage.duration, value: stage.currentTime });
    find('#clock').textContent = `${stage.currentTime.toFixed(2)} / ${stage.duration.toFixed(2)} s`;
    if (input('bones').checked) {
      drawBones(detail);
    }
  });
  followPointers();
  followKeys();
  applySettings();
  wear(worn);
  chooseAnimation();
  pause(matchMedia('(prefers-reduced-motion: reduce)').matches);
}

stage.addEventListener('error', ({ message }) =>
  Object.assign(find('#fault'), { textContent: message, hidden: false }),
);
stage.addEventListener('load', start);
const encoded = atob(find('#asset').textContent ?? '');
const bytes = new Uint8Array(encoded.length).map((_, at) => encoded.charCodeAt(at));
void stage.load(bytes);
