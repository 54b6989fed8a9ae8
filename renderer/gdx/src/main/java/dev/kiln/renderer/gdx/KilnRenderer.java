package dev.kiln.renderer.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes.Usage;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Player;
import dev.kiln.rig.Blend;
import org.jspecify.annotations.Nullable;

/**
 * Draws players between {@link #begin} and {@link #end}, as a {@code SpriteBatch} draws sprites. Triangles that follow
 * each other with one page and blend mode are one draw call, across players. One renderer serves a whole game.
 */
public final class KilnRenderer implements Disposable {
    /** All that 16-bit indices reach, and as many as one mesh may have. */
    private static final int MOST_VERTICES = 65_535;

    private static final int MOST_INDICES = 3 * MOST_VERTICES;

    private static final String VERTEX_SHADER = """
            attribute vec4 a_position;
            attribute vec2 a_uv;
            attribute vec4 a_light;
            attribute vec3 a_dark;
            uniform mat4 u_projection;
            varying vec2 v_uv;
            varying vec4 v_light;
            varying vec3 v_dark;
            void main() {
                v_uv = a_uv;
                v_light = vec4(a_light.rgb * a_light.a, a_light.a);
                v_dark = a_dark * a_light.a;
                gl_Position = u_projection * a_position;
            }
            """;
    private static final String FRAGMENT_SHADER = """
            #if defined(GL_ES) && defined(GL_FRAGMENT_PRECISION_HIGH)
            precision highp float;
            #elif defined(GL_ES)
            precision mediump float;
            #endif
            uniform sampler2D u_page;
            varying vec2 v_uv;
            varying vec4 v_light;
            varying vec3 v_dark;
            void main() {
                vec4 texel = texture2D(u_page, v_uv);
                gl_FragColor = texel * v_light + vec4((texel.a - texel.rgb) * v_dark, 0.0);
            }
            """;

    private final ShaderProgram shader = new ShaderProgram(VERTEX_SHADER, FRAGMENT_SHADER);
    /** In the layout of a {@link DrawList}, so vertices are copied as they are. */
    private final Mesh mesh = new Mesh(
            false,
            MOST_VERTICES,
            MOST_INDICES,
            new VertexAttribute(Usage.Position, 2, "a_position"),
            new VertexAttribute(Usage.TextureCoordinates, 2, "a_uv"),
            new VertexAttribute(Usage.ColorUnpacked, 4, "a_light"),
            new VertexAttribute(Usage.Generic, 3, "a_dark"));

    private final float[] vertices = new float[MOST_VERTICES * DrawList.STRIDE];
    private final short[] indices = new short[MOST_INDICES];
    private int vertexCount;
    private int indexCount;
    private @Nullable Texture page;
    private Blend blend = Blend.NORMAL;
    private boolean drawing;
    private int drawCalls;

    public KilnRenderer() {
        if (!shader.isCompiled()) {
            throw new GdxRuntimeException("Kiln's shader does not compile: " + shader.getLog());
        }
    }

    /**
     * End any other batch first. The matrix takes the players' world to the screen: usually a camera's combined one.
     */
    public void begin(Matrix4 projection) {
        if (drawing) {
            throw new IllegalStateException("Call end before the next begin");
        }
        drawing = true;
        drawCalls = 0;
        Gdx.gl.glDepthMask(false);
        Gdx.gl.glEnable(GL20.GL_BLEND);
        shader.bind();
        shader.setUniformMatrix("u_projection", projection);
        shader.setUniformi("u_page", 0);
    }

    /** Draws one of the asset's players as its latest update left it. */
    public void draw(KilnAsset asset, Player player) {
        draw(asset, player, null, null);
    }

    /**
     * Draws part of the current draw order, so that the game can draw something of its own between two parts.
     *
     * @param afterSlot the slot just behind the part; null to start at the back
     * @param lastSlot the part's frontmost slot; null to go on to the front
     */
    public void draw(KilnAsset asset, Player player, @Nullable String afterSlot, @Nullable String lastSlot) {
        requireDrawing();
        DrawList list = asset.trianglesOf(player);
        int from = afterSlot == null ? 0 : list.endOfSlot(asset.rig().slotIndex(afterSlot));
        int to = lastSlot == null
                ? list.indexCount()
                : list.endOfSlot(asset.rig().slotIndex(lastSlot));
        for (int batch = 0; batch < list.batchCount(); batch++) {
            int start = Math.max(from, list.start(batch));
            int end = Math.min(to, list.end(batch));
            if (start < end) {
                use(asset.page(list.page(batch)), list.blend(batch));
                add(list, start, end);
            }
        }
    }

    /** Draws what is left, and leaves OpenGL as a {@code SpriteBatch} does. */
    public void end() {
        requireDrawing();
        flush();
        page = null;
        drawing = false;
        Gdx.gl.glDepthMask(true);
        Gdx.gl.glDisable(GL20.GL_BLEND);
    }

    /** How many there have been since the latest {@link #begin}. */
    public int drawCalls() {
        return drawCalls;
    }

    @Override
    public void dispose() {
        mesh.dispose();
        shader.dispose();
    }

    private void requireDrawing() {
        if (!drawing) {
            throw new IllegalStateException("Call begin first");
        }
    }

    private void use(Texture newPage, Blend newBlend) {
        if (!newPage.equals(page) || newBlend != blend) {
            flush();
            page = newPage;
            blend = newBlend;
        }
    }

    /** Adds a run of the list's indices, with the span of vertices that they name. */
    private void add(DrawList list, int start, int end) {
        int[] from = list.indices();
        int first = Integer.MAX_VALUE;
        int last = 0;
        for (int i = start; i < end; i++) {
            first = Math.min(first, from[i]);
            last = Math.max(last, from[i]);
        }
        int span = last - first + 1;
        if (span > MOST_VERTICES || end - start > MOST_INDICES) {
            int middle = start + (end - start) / 6 * 3;
            add(list, start, middle);
            add(list, middle, end);
            return;
        }
        if (vertexCount + span > MOST_VERTICES || indexCount + end - start > MOST_INDICES) {
            flush();
        }
        int stride = DrawList.STRIDE;
        System.arraycopy(list.vertices(), first * stride, vertices, vertexCount * stride, span * stride);
        for (int i = start; i < end; i++) {
            indices[indexCount++] = (short) (from[i] - first + vertexCount);
        }
        vertexCount += span;
    }

    private void flush() {
        if (page == null || indexCount == 0) {
            return;
        }
        int source = blend == Blend.MULTIPLY ? GL20.GL_DST_COLOR : GL20.GL_ONE;
        int destination =
                switch (blend) {
                    case NORMAL, MULTIPLY -> GL20.GL_ONE_MINUS_SRC_ALPHA;
                    case ADDITIVE -> GL20.GL_ONE;
                    case SCREEN -> GL20.GL_ONE_MINUS_SRC_COLOR;
                };
        Gdx.gl.glBlendFuncSeparate(source, destination, GL20.GL_ONE, GL20.GL_ONE_MINUS_SRC_ALPHA);
        page.bind(0);
        mesh.setVertices(vertices, 0, vertexCount * DrawList.STRIDE);
        mesh.setIndices(indices, 0, indexCount);
        mesh.render(shader, GL20.GL_TRIANGLES, 0, indexCount);
        drawCalls++;
        vertexCount = 0;
        indexCount = 0;
    }
}
