package dev.kiln.renderer.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.GdxRuntimeException;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.pose.Player;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * One picture for libGDX to draw over grey, in a {@link GdxProcess}.
 *
 * @param name of {@code <name>/rig.kiln}, and of the result
 * @param viewport x, y, width and height in the world
 */
record GdxShot(String name, String skin, String animation, double time, float[] viewport, int[] size, Way way)
        implements Serializable {
    /** Ways of drawing that must all give the same picture, but for the line between slots. */
    enum Way {
        WHOLE,
        AFTER_A_CROWD,
        AFTER_A_LOST_CONTEXT,
        /** With a black bar across the lower half of the viewport, just in front of the slot "body". */
        AROUND_A_BAR
    }

    static void takeAll(List<GdxShot> shots, Path folder) throws IOException, InterruptedException {
        try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(folder.resolve("shots")))) {
            out.writeObject(shots.toArray(GdxShot[]::new));
        }
        GdxProcess.run(GdxShot.class, folder);
    }

    /** Throws with the loader's message if there is none. */
    Pixels picture(Path folder) throws IOException {
        if (Files.exists(folder.resolve(name + ".error"))) {
            throw new IOException(Files.readString(folder.resolve(name + ".error")));
        }
        return new Pixels(size[0], size[1], AlphaMode.STRAIGHT, Files.readAllBytes(folder.resolve(name + ".rgba")));
    }

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(Path.of("shots")))) {
            GdxShot[] shots = (GdxShot[]) in.readObject();
            GdxProcess.inWindow(() -> {
                KilnRenderer renderer = new KilnRenderer();
                List.of(shots).forEach(shot -> shot.take(renderer));
            });
        }
    }

    private void take(KilnRenderer renderer) {
        AssetManager assets = new AssetManager();
        KilnLoader.register(assets);
        assets.load(name + "/rig.kiln", KilnAsset.class);
        try {
            KilnAsset asset = assets.finishLoadingAsset(name + "/rig.kiln");
            FrameBuffer target = new FrameBuffer(Pixmap.Format.RGBA8888, size[0], size[1], false);
            target.begin();
            ScreenUtils.clear(128 / 255f, 128 / 255f, 128 / 255f, 1);
            draw(renderer, asset, posed(asset));
            Gdx.files
                    .local(name + ".rgba")
                    .writeBytes(ScreenUtils.getFrameBufferPixels(0, 0, size[0], size[1], true), false);
            target.end();
            target.dispose();
        } catch (GdxRuntimeException e) {
            StringBuilder messages = new StringBuilder();
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                messages.append(cause.getMessage()).append('\n');
            }
            Gdx.files.local(name + ".error").writeString(messages.toString(), false);
        }
        assets.dispose();
        if (Gdx.gl.glGetError() != GL20.GL_NO_ERROR || Texture.getNumManagedTextures() > 0) {
            throw new AssertionError(name + " leaves an OpenGL error or a texture");
        }
    }

    /** At 60 frames a second, as physics is sampled. */
    private Player posed(KilnAsset asset) {
        Player player = asset.createPlayer();
        player.setSkins(skin);
        player.play(0, animation);
        player.update(0);
        for (double left = time; left > 1e-5; left -= 1 / 60.0) {
            player.update(left < 1 / 60.0 - 1e-5 ? left : 1 / 60.0 + 1e-9);
        }
        return player;
    }

    private void draw(KilnRenderer renderer, KilnAsset asset, Player player) {
        Matrix4 camera = new Matrix4().setToOrtho2D(viewport[0], viewport[1], viewport[2], viewport[3]);
        if (way == Way.AFTER_A_LOST_CONTEXT) {
            Gdx.gl.glDeleteTexture(asset.page(0).getTextureObjectHandle());
            Texture.invalidateAllTextures(Gdx.app);
            Mesh.invalidateAllMeshes(Gdx.app);
            ShaderProgram.invalidateAllShaderPrograms(Gdx.app);
        }
        renderer.begin(camera);
        if (way == Way.AFTER_A_CROWD) {
            Player other = asset.createPlayer();
            other.setPosition(1e5, 0);
            other.update(0);
            for (int i = 0; i < 20_000; i++) {
                renderer.draw(asset, other);
            }
        }
        if (way == Way.AROUND_A_BAR) {
            renderer.draw(asset, player, null, "body");
            renderer.end();
            drawBar(camera);
            renderer.begin(camera);
            renderer.draw(asset, player, "body", null);
        } else {
            renderer.draw(asset, player);
        }
        renderer.end();
        if (way == Way.AFTER_A_CROWD && renderer.drawCalls() != 2) {
            throw new AssertionError("80,004 vertices took " + renderer.drawCalls() + " draw calls");
        }
    }

    private void drawBar(Matrix4 camera) {
        ShapeRenderer shapes = new ShapeRenderer();
        shapes.setProjectionMatrix(camera);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shapes.setColor(0, 0, 0, 1);
        shapes.rect(viewport[0], viewport[1], viewport[2], viewport[3] / 2);
        shapes.end();
        shapes.dispose();
    }
}
