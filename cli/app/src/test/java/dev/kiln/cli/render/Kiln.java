package dev.kiln.cli.render;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.renderer.Backend;
import dev.kiln.renderer.Renderer;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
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

    /** Copies the blocks skeleton, its atlas and its page into a folder, and returns the skeleton. */
    public static Path copyBlocks(Path folder) {
        try {
            Files.createDirectories(folder);
            for (String name : List.of("blocks.json", "blocks.atlas", "blocks.png")) {
                Files.copy(Fixtures.path("render/" + name), folder.resolve(name));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return folder.resolve("blocks.json");
    }

    /** The box around the pixels that are not clear. */
    public static Rectangle visible(Pixels picture) {
        Rectangle box = new Rectangle(0, 0, -1, -1);
        for (int y = 0; y < picture.height(); y++) {
            for (int x = 0; x < picture.width(); x++) {
                if ((picture.get(x, y) & 0xff) > 0) {
                    box.add(new Rectangle(x, y, 1, 1));
                }
            }
        }
        return box;
    }

    public static Pixels picture(Path file) {
        return Images.decode(new Inputs().read(file));
    }
}
