package dev.kiln.cli.render;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Corpus;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.io.Inputs;
import dev.kiln.renderer.Backend;
import dev.kiln.renderer.Renderer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Helpers for the tests of the commands that draw. */
public final class Kiln {
    private Kiln() {}

    /** A string is split at its spaces; anything else is one argument. */
    public static Run run(Object... arguments) {
        return Run.kiln(Arrays.stream(arguments)
                .flatMap(it -> it instanceof String text ? Stream.of(text.split(" ")) : Stream.of(it))
                .toArray());
    }

    public static Run ok(Object... arguments) {
        return run(arguments).succeeds();
    }

    /** Skips the test on a machine without OpenGL, except in CI. */
    public static void needOpenGl() {
        try (Renderer renderer = Renderer.open(Backend.GL)) {
            assumeTrue(renderer.openGlProblem().isEmpty() || Corpus.inCi(), "this machine has no OpenGL");
        }
    }

    public static Pixels picture(Path file) {
        return Images.decode(new Inputs().read(file));
    }
}
