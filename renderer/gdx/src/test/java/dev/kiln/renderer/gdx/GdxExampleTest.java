package dev.kiln.renderer.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.math.MathUtils;
import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.compact.KilnWriter;
import dev.kiln.fixtures.Fixtures;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the example game and plays it with a scripted pointer. */
@EnabledIf(GdxProcess.AVAILABLE)
class GdxExampleTest {
    private static int frame;

    @Test
    void aimedShotsPopBalloons(@TempDir Path folder) throws Exception {
        Path source = Fixtures.repository().resolve("renderer/gdx/example/src/main/java/example/Balloons.java");
        String[] options = {
            "-proc:none", "-d", folder.toString(), "-cp", System.getProperty("java.class.path"), source.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, options))
                .isZero();
        Asset cinder = Assets.load(Fixtures.path("demo/cinder.json"), OpenOptions.DEFAULT);
        Path kiln = folder.resolve("cinder.kiln");
        Files.write(kiln, KilnWriter.write(kiln, cinder.rig(), cinder.textures().atlas(), ShotFiles.imagesOf(cinder)));

        assertThat(GdxProcess.run(GdxExampleTest.class, folder)).contains("Popped: 2");
    }

    /** Prints each title that the game sets. */
    public static void main(String[] args) throws ReflectiveOperationException {
        ApplicationListener game = (ApplicationListener)
                Class.forName("example.Balloons").getConstructor().newInstance();
        GdxProcess.inWindow(() -> {
            Graphics screen = Gdx.graphics;
            Gdx.graphics = standIn(Graphics.class, (self, method, values) -> switch (method.getName()) {
                case "getDeltaTime" -> 1 / 30f;
                case "setTitle" -> System.out.printf("%s%n", values[0]);
                default -> method.invoke(screen, values);
            });
            Gdx.input = standIn(Input.class, (self, method, values) -> switch (method.getName()) {
                case "getX" -> 600;
                case "getY" -> 220;
                case "isKeyPressed" -> values[0].equals(Input.Keys.RIGHT) && frame < 40;
                case "justTouched" -> frame % 10 == 0;
                default -> throw new AssertionError(method);
            });
            MathUtils.random.setSeed(1);
            game.create();
            game.resize(screen.getWidth(), screen.getHeight());
            for (frame = 0; frame < 240; frame++) {
                game.render();
            }
            game.dispose();
        });
    }

    private static <T> T standIn(Class<T> type, InvocationHandler calls) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, calls));
    }
}
