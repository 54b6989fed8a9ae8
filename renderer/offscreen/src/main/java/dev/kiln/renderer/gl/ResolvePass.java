package dev.kiln.renderer.gl;

import dev.kiln.renderer.scene.Tile;
import org.lwjgl.opengl.GL33C;

/**
 * Turns a tile's samples into pixels on the device, so that a quarter as much is read back. It gives the bytes that the
 * software device's resolver gives: every value is a whole number that a float holds exactly.
 */
final class ResolvePass {
    private static final String VERTEX_SHADER = """
            #version 330 core
            void main() {
                gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0.0, 1.0);
            }
            """;
    private static final String FRAGMENT_SHADER = """
            #version 330 core
            uniform sampler2D samples;
            uniform int side;
            out vec4 pixel;
            void main() {
                ivec2 first = ivec2(gl_FragCoord.xy) * side;
                ivec2 last = first + side - 1;
                vec4 sum = texelFetch(samples, first, 0) + texelFetch(samples, ivec2(last.x, first.y), 0)
                        + texelFetch(samples, ivec2(first.x, last.y), 0) + texelFetch(samples, last, 0);
                sum = floor(sum * 255.0 + 0.5);
                float alpha = max(max(sum.r, sum.g), max(sum.b, sum.a));
                vec3 color = floor((sum.rgb * 255.0 + floor(alpha / 2.0) + 0.5) / max(alpha, 1.0));
                pixel = alpha < 2.0 ? vec4(0.0) : vec4(color, floor((alpha + 2.5) / 4.0)) / 255.0;
            }
            """;

    private final int program = ShaderProgram.link(VERTEX_SHADER, FRAGMENT_SHADER);
    private final int sideUniform = GL33C.glGetUniformLocation(program, "side");
    private final int noVertices = GL33C.glGenVertexArrays();
    private final RenderTexture pixels = new RenderTexture();

    /** Leaves the pixels in the bound framebuffer, ready to be read. */
    void run(RenderTexture samples, Tile tile, int side) {
        pixels.drawInto(tile.width() / side, tile.height() / side);
        GL33C.glDisable(GL33C.GL_BLEND);
        GL33C.glUseProgram(program);
        GL33C.glUniform1i(sideUniform, side);
        GL33C.glBindVertexArray(noVertices);
        samples.sample();
        GL33C.glDrawArrays(GL33C.GL_TRIANGLES, 0, 3);
    }
}
