package dev.kiln.renderer.gl;

import dev.kiln.renderer.scene.DrawTint;
import dev.kiln.renderer.scene.Scene;
import dev.kiln.renderer.scene.Tile;
import dev.kiln.rig.Blend;
import org.lwjgl.opengl.GL33C;

/**
 * The shader program that paints, and its vertices. It hands the blender two colours, what to add and how much to keep
 * of
 * what is there, so that blend modes are vertex data: a software driver compiles each blend state into machine code.
 */
final class ShaderProgram {
    private static final int ATTRIBUTES = 3;
    private static final int VERTEX_FLOATS = 4 * ATTRIBUTES;

    private static final String VERTEX_SHADER = """
            #version 330 core
            layout(location = 0) in vec4 corner;
            layout(location = 1) in vec4 lightAndCover;
            layout(location = 2) in vec4 darkAndGain;
            out vec2 uv;
            flat out vec4 light;
            flat out vec4 dark;
            void main() {
                gl_Position = vec4(corner.xy, 0.0, 1.0);
                uv = corner.zw;
                light = lightAndCover;
                dark = darkAndGain;
            }
            """;

    private static final String FRAGMENT_SHADER = """
            #version 330 core
            uniform sampler2D page;
            in vec2 uv;
            flat in vec4 light;
            flat in vec4 dark;
            layout(location = 0, index = 0) out vec4 add;
            layout(location = 0, index = 1) out vec4 keep;
            void main() {
                vec4 texel = texture(page, uv);
                vec3 color = texel.rgb * light.rgb + (texel.a - texel.rgb) * dark.rgb;
                float cover = texel.a * light.w;
                add = vec4(color, cover);
                keep = vec4(1.0 - cover + dark.w * color, 1.0 - cover);
            }
            """;

    private final int program = link(VERTEX_SHADER, FRAGMENT_SHADER);
    private final int vertexArray = GL33C.glGenVertexArrays();

    ShaderProgram() {
        GL33C.glBindVertexArray(vertexArray);
        GL33C.glBindBuffer(GL33C.GL_ARRAY_BUFFER, GL33C.glGenBuffers());
        for (int attribute = 0; attribute < ATTRIBUTES; attribute++) {
            long offset = 4L * Float.BYTES * attribute;
            GL33C.glEnableVertexAttribArray(attribute);
            GL33C.glVertexAttribPointer(attribute, 4, GL33C.GL_FLOAT, false, VERTEX_FLOATS * Float.BYTES, offset);
        }
    }

    /** Makes the program current, with what {@link #vertices} gave. */
    void use(float[] vertices) {
        GL33C.glUseProgram(program);
        GL33C.glBindVertexArray(vertexArray);
        GL33C.glBufferData(GL33C.GL_ARRAY_BUFFER, vertices, GL33C.GL_STREAM_DRAW);
    }

    static int link(String vertexShader, String fragmentShader) {
        int program = GL33C.glCreateProgram();
        attach(program, GL33C.GL_VERTEX_SHADER, vertexShader);
        attach(program, GL33C.GL_FRAGMENT_SHADER, fragmentShader);
        GL33C.glLinkProgram(program);
        if (GL33C.glGetProgrami(program, GL33C.GL_LINK_STATUS) == GL33C.GL_FALSE) {
            throw new UnsupportedOperationException(
                    "the driver refused Kiln's shader: " + GL33C.glGetProgramInfoLog(program));
        }
        return program;
    }

    private static void attach(int program, int type, String source) {
        int shader = GL33C.glCreateShader(type);
        GL33C.glShaderSource(shader, source);
        GL33C.glCompileShader(shader);
        GL33C.glAttachShader(program, shader);
    }

    /** A vertex for each corner of the scene. The tile's top row is the framebuffer's first, so nothing is flipped. */
    static float[] vertices(Scene scene, Tile tile) {
        float[] corners = scene.corners();
        float[] vertices = new float[corners.length / Scene.CORNER_FLOATS * VERTEX_FLOATS];
        for (Scene.Run run : scene.runs()) {
            float[] paint = paint(run.tint(), run.blend());
            for (int corner = run.from(); corner < run.to(); corner++) {
                int from = corner * Scene.CORNER_FLOATS;
                int to = corner * VERTEX_FLOATS;
                vertices[to] = (corners[from] - tile.x()) * (2f / Tile.MAX_SIDE) - 1;
                vertices[to + 1] = (corners[from + 1] - tile.y()) * (2f / Tile.MAX_SIDE) - 1;
                vertices[to + 2] = corners[from + 2] / run.texture().width();
                vertices[to + 3] = corners[from + 3] / run.texture().height();
                System.arraycopy(paint, 0, vertices, to + 4, paint.length);
            }
        }
        return vertices;
    }

    /** Cover is how far a texel's alpha hides what is behind; gain, how far its colour scales what is behind. */
    private static float[] paint(DrawTint tint, Blend blend) {
        float alpha = tint.alpha();
        float cover = blend == Blend.NORMAL || blend == Blend.MULTIPLY ? alpha : 0;
        float gain =
                switch (blend) {
                    case NORMAL, ADDITIVE -> 0;
                    case MULTIPLY -> 1;
                    case SCREEN -> -1;
                };
        return new float[] {
            tint.red() * alpha, tint.green() * alpha, tint.blue() * alpha, cover,
            tint.darkRed() * alpha, tint.darkGreen() * alpha, tint.darkBlue() * alpha, gain
        };
    }
}
