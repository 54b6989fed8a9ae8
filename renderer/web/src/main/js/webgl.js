/** @import { Box, DrawList, Page } from './types/index.js' */

/** @typedef {{ page: Page, bitmap: ImageBitmap }} PageImage */

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 dark;
uniform vec4 view;
out vec2 vUv;
out vec4 vColor;
out vec3 vDark;
void main() {
  vUv = uv;
  vColor = color;
  vDark = dark;
  gl_Position = vec4((position - view.xy) / view.zw * 2.0 - 1.0, 0.0, 1.0);
}`;

// Added light is as opaque as it is bright, so that it also shows where the canvas is transparent.
const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D page;
uniform bool isLight;
in vec2 vUv;
in vec4 vColor;
in vec3 vDark;
out vec4 result;
void main() {
  vec4 texel = texture(page, vUv);
  vec3 rgb = vColor.a * (texel.rgb * vColor.rgb + (texel.a - texel.rgb) * vDark);
  result = vec4(rgb, isLight ? max(rgb.r, max(rgb.g, rgb.b)) : vColor.a * texel.a);
}`;

/** Floats in a draw list's vertex, and in each of its attributes. */
const STRIDE = 11;
const ATTRIBUTE_SIZES = [2, 2, 4, 3];

/** Draws for all elements with one context, since a page may have only about sixteen. */
export class WebGlPainter {
  /** @type {Map<PageImage, WebGLTexture>} */
  #textures = new Map();
  #gl;
  #view;
  #isLight;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    const program = gl.createProgram();
    this.#attach(program, gl.VERTEX_SHADER, VERTEX_SHADER);
    this.#attach(program, gl.FRAGMENT_SHADER, FRAGMENT_SHADER);
    gl.linkProgram(program);
    gl.useProgram(program);
    this.#view = gl.getUniformLocation(program, 'view');
    this.#isLight = gl.getUniformLocation(program, 'isLight');
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    let offset = 0;
    ATTRIBUTE_SIZES.forEach((size, location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * STRIDE, 4 * offset);
      offset += size;
    });
    gl.enable(gl.BLEND);
    gl.enable(gl.SCISSOR_TEST);
  }

  /** @returns {WebGlPainter | null} null if the browser has no context to give now */
  static create() {
    const gl = document.createElement('canvas').getContext('webgl2', { antialias: false, depth: false });
    return gl && !gl.isContextLost() ? new WebGlPainter(gl) : null;
  }

  get isLost() {
    return this.#gl.isContextLost();
  }

  /**
   * Replaces all of a canvas with a picture.
   * @param {CanvasRenderingContext2D} target
   * @param {DrawList} list
   * @param {readonly PageImage[]} images
   * @param {Box} view
   * @param {ArrayLike<number>} background straight r, g, b, a from 0 to 255
   */
  paint(target, list, images, view, background) {
    const gl = this.#gl;
    const { width, height } = target.canvas;
    if (gl.canvas.width < width || gl.canvas.height < height) {
      gl.canvas.width = Math.max(gl.canvas.width, width);
      gl.canvas.height = Math.max(gl.canvas.height, height);
    }
    gl.viewport(0, 0, width, height);
    gl.scissor(0, 0, width, height);
    const scale = background[3] / 255 / 255;
    gl.clearColor(background[0] * scale, background[1] * scale, background[2] * scale, background[3] / 255);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform4f(this.#view, view.x, view.y, view.width, view.height);
    gl.bufferData(gl.ARRAY_BUFFER, list.vertices, gl.STREAM_DRAW, 0, STRIDE * list.vertexCount);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, list.indices, gl.STREAM_DRAW, 0, list.indexCount);
    for (let batch = 0; batch < list.batchCount; batch++) {
      this.#bind(images[list.page(batch)]);
      this.#drawBatch(list, batch);
    }
    if (!this.isLost) {
      target.clearRect(0, 0, width, height);
      target.drawImage(gl.canvas, 0, gl.canvas.height - height, width, height, 0, 0, width, height);
    }
  }

  /**
   * Frees the textures of pages that are not among these.
   * @param {Set<PageImage>} inUse
   */
  keepOnly(inUse) {
    for (const [image, texture] of this.#textures) {
      if (!inUse.has(image)) {
        this.#gl.deleteTexture(texture);
        this.#textures.delete(image);
      }
    }
  }

  /**
   * @param {DrawList} list
   * @param {number} batch
   */
  #drawBatch(list, batch) {
    const gl = this.#gl;
    const blend = list.blend(batch);
    const start = list.start(batch);
    const count = list.end(batch) - start;
    gl.uniform1i(this.#isLight, Number(blend === 'additive' || blend === 'screen'));
    if (blend === 'multiply') {
      // The first pass darkens what is there. The second draws the image itself where nothing is.
      gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * start);
      gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
    } else if (blend === 'additive') {
      gl.blendFunc(gl.ONE, gl.ONE);
    } else {
      gl.blendFunc(gl.ONE, blend === 'screen' ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA);
    }
    gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, 4 * start);
  }

  /** @param {PageImage} image */
  #bind(image) {
    const gl = this.#gl;
    const known = this.#textures.get(image);
    const texture = known ?? gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (known) {
      return;
    }
    this.#textures.set(image, texture);
    const { page, bitmap } = image;
    const filter = page.nearest ? gl.NEAREST : gl.LINEAR;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, page.mipmaps ? gl.LINEAR_MIPMAP_LINEAR : filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    if (page.mipmaps) {
      gl.generateMipmap(gl.TEXTURE_2D);
    }
  }

  /**
   * @param {WebGLProgram} program
   * @param {number} type
   * @param {string} source
   */
  #attach(program, type, source) {
    const shader = this.#gl.createShader(type);
    if (shader) {
      this.#gl.shaderSource(shader, source);
      this.#gl.compileShader(shader);
      this.#gl.attachShader(program, shader);
    }
  }
}
