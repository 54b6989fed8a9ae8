package dev.kiln.cli.command;

import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A folder of sprites for a test. */
record Art(Path folder) {
    /** Noise with clear margins that differ on every side. */
    static Pixels picture(int width, int height, long seed) {
        Random random = new Random(seed);
        Pixels pixels = new Pixels(width + 5, height + 7, AlphaMode.STRAIGHT);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                pixels.set(x + 1, y + 4, random.nextInt() | 1);
            }
        }
        return pixels;
    }

    /** Long and tall sprites, of which some are turned if they may be. */
    Art addAssorted() {
        for (int i = 0; i < 14; i++) {
            add("parts/" + (char) ('a' + i) + ".png", i % 2 == 0 ? picture(30 - i, 5 + i, i) : picture(4 + i, 33, i));
        }
        return this;
    }

    Art add(String name, Pixels pixels) {
        return add(name, Png.encode(pixels, Effort.FAST));
    }

    Art add(String name, byte[] content) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.write(folder.resolve(name), content);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> names() {
        return new Inputs()
                .walk(folder).stream()
                        .map(file -> FileNames.relative(folder, file))
                        .toList();
    }

    Source read(String name) {
        return new Inputs().read(folder.resolve(name));
    }

    /** For each image its size and a digest of what shows. */
    Map<String, String> looks() {
        Map<String, String> looks = new TreeMap<>();
        for (String name : names()) {
            if (Images.hasImageExtension(name)) {
                Pixels pixels = Images.decode(read(name));
                int[] shown = new int[pixels.width() * pixels.height()];
                Arrays.setAll(shown, i -> pixels.get(i % pixels.width(), i / pixels.width()));
                Arrays.setAll(shown, i -> (shown[i] & 0xff) == 0 ? 0 : shown[i]);
                looks.put(name, pixels.width() + " x " + pixels.height() + " " + Arrays.hashCode(shown));
            }
        }
        return looks;
    }

    /** For each file a digest of its bytes. */
    Map<String, Integer> digests() {
        return names().stream()
                .collect(Collectors.toMap(
                        name -> name, name -> Arrays.hashCode(read(name).bytes())));
    }

    @Override
    public String toString() {
        return folder.toString();
    }
}
