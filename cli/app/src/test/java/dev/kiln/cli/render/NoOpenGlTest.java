package dev.kiln.cli.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Main;
import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each run is a process of its own, since OpenGL is looked for once in each. */
class NoOpenGlTest {
    private static final String NO_LIBRARY = "-Dorg.lwjgl.egl.libname=absent";

    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();

    private Run process(String javaOption, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                javaOption,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("stdout").toFile())
                .redirectError(folder.resolve("stderr").toFile());
        builder.environment().keySet().removeIf(name -> name.matches(".*JAVA.*OPTIONS"));
        // A display that cannot exist: the name is malformed.
        builder.environment().put("DISPLAY", "dead");
        builder.environment().putAll(environment);
        int exit = builder.start().waitFor();
        return new Run(exit, Files.readString(folder.resolve("stdout")), Files.readString(folder.resolve("stderr")));
    }

    private Run thumbnails(String javaOption, String renderer) throws Exception {
        String output = folder.resolve("out").toString();
        return process(
                javaOption, "thumbnails", Fixtures.path("render").toString(), "--renderer", renderer, "-o", output);
    }

    @Test
    void autoFallsBackAndSaysSoOnce() throws Exception {
        assertThat(thumbnails(NO_LIBRARY, "auto").succeeds().err())
                .hasLineCount(1)
                .contains("software renderer");
        assertThat(Kiln.picture(folder.resolve("out/blocks-spring.json.png")).get(128, 128))
                .isEqualTo(0xff0000ff);
    }

    @Test
    void askingForOpenGlIsExitThree() throws Exception {
        assertThat(thumbnails(NO_LIBRARY, "gl").exitsWith(3).err())
                .hasLineCount(1)
                .contains("there is no OpenGL");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void doctorSaysWhatIsMissing() throws Exception {
        assertThat(process(NO_LIBRARY, "doctor").succeeds().out()).contains("OpenGL    none", "software, and its test");
    }

    @Test
    void aVariableChoosesTheDevice() throws Exception {
        Kiln.needOpenGl();
        environment.put("KILN_GL_DEVICE", "0");
        assertThat(process("-Xmx256m", "doctor", "--renderer", "gl").succeeds().out())
                .containsPattern("(not )?a GPU, pages")
                .contains("KILN_GL_DEVICE=0: ");
        environment.put("KILN_GL_DEVICE", "99");
        assertThat(thumbnails("-Xmx256m", "gl").exitsWith(3).err()).contains("KILN_GL_DEVICE is \"99\"");
    }

    @Test
    void videoWithoutFfmpegSuggestsWebp() throws Exception {
        environment.put("PATH", folder.toString());
        Path video = folder.resolve("walk.mp4");
        Run run = process(
                "-Xmx256m",
                "render",
                Fixtures.path("render/blocks.json").toString(),
                "--renderer",
                "software",
                "-o",
                video.toString());
        assertThat(run.exitsWith(3).err()).hasLineCount(1).contains("ffmpeg", "WebP");
        assertThat(video).doesNotExist();
    }

    @Test
    void aDeadDisplayDoesNotMatter() throws Exception {
        Kiln.needOpenGl();
        Run run = process("-Xmx256m", "doctor", "--renderer", "gl").succeeds();
        assertThat(run.out()).contains("gl, and its test picture is right");
        assertThat(run.err()).isEmpty();
    }
}
