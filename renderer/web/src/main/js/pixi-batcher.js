/** @import { BatchableMeshElement, BatcherOptions, Matrix, Texture } from 'pixi.js' */
import {
  Batcher,
  Buffer,
  BufferUsage,
  colorBit,
  colorBitGl,
  compileHighShaderGlProgram,
  compileHighShaderGpuProgram,
  ExtensionType,
  generateTextureBatchBit,
  generateTextureBatchBitGl,
  Geometry,
  getBatchSamplersUniformGroup,
  roundPixelsBit,
  roundPixelsBitGl,
  Shader,
} from 'pixi.js';

/** Floats in a draw list's vertex: x, y, u, v, the tint's r, g, b, a and the dark colour's r, g, b. */
const LIST_STRIDE = 11;

/** Words in a batch's vertex: x, y, u, v, tint, dark colour, texture number. */
const VERTEX_WORDS = 7;

// Two-colour tint. The dark colour's alpha is 1 for a page that is not premultiplied, as a compressed one may be.
const DARK_GL = {
  name: 'kiln-dark',
  vertex: {
    header: 'in vec4 aDark;\nout vec4 vDark;',
    end: 'vDark = vec4(aDark.rgb * aColor.a * uWorldColorAlpha.rgb, aDark.a);',
  },
  fragment: {
    header: 'in vec4 vDark;',
    end: `vec3 texel = outColor.rgb * mix(1.0, outColor.a, vDark.a);
      finalColor.rgb = texel * vColor.rgb + (outColor.a - texel) * vDark.rgb;`,
  },
};
const DARK_GPU = {
  name: 'kiln-dark',
  vertex: {
    header: '@in aDark: vec4<f32>;\n@out vDark: vec4<f32>;',
    end: 'vDark = vec4<f32>(aDark.rgb * aColor.a * globalUniforms.uWorldColorAlpha.rgb, aDark.a);',
  },
  fragment: {
    header: '@in vDark: vec4<f32>;',
    end: `let texel = outColor.rgb * mix(1.0, outColor.a, vDark.a);
      finalColor = vec4<f32>(texel * vColor.rgb + (outColor.a - texel) * vDark.rgb, finalColor.a);`,
  },
};

/**
 * A run of a draw list's triangles, as a batcher takes it. Its positions are the list's whole vertices.
 * @typedef {BatchableMeshElement & { view: { groupTransform: Matrix, groupColorAlpha: number }, isStraight: boolean,
 *   texture: Texture, roundPixels: number }} TriangleRun
 */

/** By the number of textures in a batch. @type {Map<number, Shader>} */
const shaders = new Map();

/** @param {number} maxTextures */
function createShader(maxTextures) {
  const name = 'kiln';
  return new Shader({
    glProgram: compileHighShaderGlProgram({
      name,
      bits: [colorBitGl, generateTextureBatchBitGl(maxTextures), roundPixelsBitGl, DARK_GL],
    }),
    gpuProgram: compileHighShaderGpuProgram({
      name,
      bits: [colorBit, generateTextureBatchBit(maxTextures), roundPixelsBit, DARK_GPU],
    }),
    resources: { batchSamplers: getBatchSamplersUniformGroup(maxTextures) },
  });
}

function createGeometry() {
  const usage = BufferUsage.COPY_DST;
  const buffer = new Buffer({ data: new Float32Array(1), usage: usage | BufferUsage.VERTEX, shrinkToFit: false });
  const stride = 4 * VERTEX_WORDS;
  return new Geometry({
    attributes: {
      aPosition: { buffer, stride, offset: 0, format: 'float32x2' },
      aUV: { buffer, stride, offset: 8, format: 'float32x2' },
      aColor: { buffer, stride, offset: 16, format: 'unorm8x4' },
      aDark: { buffer, stride, offset: 20, format: 'unorm8x4' },
      aTextureIdAndRound: { buffer, stride, offset: 24, format: 'uint16x2' },
    },
    indexBuffer: new Buffer({ data: new Uint32Array(1), usage: usage | BufferUsage.INDEX, shrinkToFit: false }),
  });
}

/**
 * One channel as a byte. A curve may overshoot 0 or 1.
 * @param {number} value from 0 to 1
 * @param {number} most
 */
function toByte(value, most) {
  return value <= 0 ? 0 : value >= 1 ? most : (value * most + 0.5) | 0;
}

/**
 * @param {ArrayLike<number>} colors
 * @param {number} at where r, g, b lie
 * @param {number} factor as 0xBBGGRR, which is also the result's form
 */
function packRgb(colors, at, factor) {
  const red = toByte(colors[at], factor & 255);
  const green = toByte(colors[at + 1], (factor >> 8) & 255);
  return red | (green << 8) | (toByte(colors[at + 2], (factor >> 16) & 255) << 16);
}

/**
 * Where the first vertex with other colours starts.
 * @param {ArrayLike<number>} vertices
 * @param {number} from where a vertex starts
 * @param {number} end the latest answer
 */
function endOfColors(vertices, from, end) {
  const red = vertices[from + 4];
  const green = vertices[from + 5];
  const blue = vertices[from + 6];
  const alpha = vertices[from + 7];
  const darkRed = vertices[from + 8];
  const darkGreen = vertices[from + 9];
  const darkBlue = vertices[from + 10];
  let at = from + LIST_STRIDE;
  while (
    at < end &&
    vertices[at + 4] === red &&
    vertices[at + 5] === green &&
    vertices[at + 6] === blue &&
    vertices[at + 7] === alpha &&
    vertices[at + 8] === darkRed &&
    vertices[at + 9] === darkGreen &&
    vertices[at + 10] === darkBlue
  ) {
    at += LIST_STRIDE;
  }
  return at;
}

/** Puts the triangles of many characters into one draw call. */
export class KilnBatcher extends Batcher {
  static extension = { type: [ExtensionType.Batcher], name: 'kiln' };

  name = 'kiln';
  vertexSize = VERTEX_WORDS;
  geometry = createGeometry();

  /** @param {BatcherOptions} options */
  constructor(options) {
    super(options);
    this.shader = shaders.get(this.maxTextures) ?? createShader(this.maxTextures);
    shaders.set(this.maxTextures, this.shader);
  }

  /**
   * @param {TriangleRun} run
   * @param {Float32Array} floats
   * @param {Uint32Array} words
   * @param {number} start
   * @param {number} textureId
   */
  packAttributes(run, floats, words, start, textureId) {
    const { a, b, c, d, tx, ty } = run.view.groupTransform;
    const own = run.view.groupColorAlpha;
    const source = run.positions;
    const end = LIST_STRIDE * (run.attributeOffset + run.attributeSize);
    const texture = (textureId << 16) | run.roundPixels;
    for (let from = LIST_STRIDE * run.attributeOffset, to = start; from < end;) {
      // Colours change only from one slot to the next, so they are packed once for all the vertices that share them.
      const tint = packRgb(source, from + 4, own) | (toByte(source[from + 7], own >>> 24) << 24);
      const dark = packRgb(source, from + 8, own) | (run.isStraight ? 255 << 24 : 0);
      for (const last = endOfColors(source, from, end); from < last; from += LIST_STRIDE, to += VERTEX_WORDS) {
        const x = source[from];
        const y = source[from + 1];
        // The rig's y is up, and PixiJS's is down.
        floats[to] = a * x - c * y + tx;
        floats[to + 1] = b * x - d * y + ty;
        floats[to + 2] = source[from + 2];
        floats[to + 3] = source[from + 3];
        words[to + 4] = tint;
        words[to + 5] = dark;
        words[to + 6] = texture;
      }
    }
  }

  /**
   * As PixiJS's own, which reads the run's fields again for each index.
   * @param {TriangleRun} run
   * @param {Uint16Array | Uint32Array} target
   * @param {number} start
   * @param {number} firstVertex
   */
  packIndex({ indices, indexOffset, indexSize, attributeOffset }, target, start, firstVertex) {
    const shift = (firstVertex - attributeOffset) | 0;
    for (let i = 0; i < indexSize; i += 3) {
      target[start + i] = indices[indexOffset + i] + shift;
      target[start + i + 1] = indices[indexOffset + i + 1] + shift;
      target[start + i + 2] = indices[indexOffset + i + 2] + shift;
    }
  }

  packQuadAttributes() {
    throw new Error('A character has only triangles');
  }
}
