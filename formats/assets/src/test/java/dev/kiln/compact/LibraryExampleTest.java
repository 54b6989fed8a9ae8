package dev.kiln.compact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.pose.DrawList;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the example of {@code docs/library.md} as it is printed, and runs it. */
class LibraryExampleTest {
    @Test
    void theExampleDrawsAMovingCharacter(@TempDir Path folder) throws Exception {
        String page = Files.readString(Fixtures.repository().resolve("docs/library.md"));
        Path source = Files.writeString(folder.resolve("Hero.java"), page.split("```(java)?\n")[1]);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String classes = Path.of(KilnFile.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
        ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", "-cp", classes, source.toString());
        assertThat(folder.resolve("Hero.class"))
                .as(errors.toString(StandardCharsets.UTF_8))
                .exists();

        Asset cinder = Assets.load(Fixtures.path("demo/cinder.json"), OpenOptions.DEFAULT);
        List<byte[]> images = cinder.textures().images().stream()
                .map(image -> image.encoded().bytes())
                .toList();
        Path kiln = Files.write(
                folder.resolve("hero.kiln"),
                KilnWriter.write(cinder.file(), cinder.rig(), cinder.textures().atlas(), images));
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Class<?> type = loader.loadClass("Hero");
            Object hero = type.getConstructor(Path.class).newInstance(kiln);
            Method frame = type.getMethod("frame", double.class);

            DrawList first = ((DrawList) frame.invoke(hero, 0.1)).copy();
            DrawList second = (DrawList) frame.invoke(hero, 0.2);

            assertThat(first.indexCount()).isGreaterThan(60);
            assertThat(Arrays.copyOf(second.vertices(), 200)).isNotEqualTo(Arrays.copyOf(first.vertices(), 200));
        }
    }
}
