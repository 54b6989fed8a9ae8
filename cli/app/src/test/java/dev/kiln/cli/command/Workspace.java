package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.image.Effort;
import dev.kiln.image.Png;
import dev.kiln.io.FileNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A folder of tiny assets in which commands run. A word of a command line that starts with "@" is a path in it. */
record Workspace(Path folder) {
    Run kiln(String line) {
        return Run.kiln(Arrays.stream(line.split(" "))
                .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
                .toArray());
    }

    /** The command must exit with 1, name the files and the option, and change nothing. */
    void refuses(String line, String... files) {
        SortedMap<String, String> before = tree("");
        assertThat(kiln(line).exitsWith(1).err())
                .contains("output-conflict", "--overwrite")
                .contains(files);
        assertThat(tree("")).isEqualTo(before);
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    void write(String name, String text) {
        new Art(folder).add(name, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Of 16 x 16 pixels. */
    void image(String name, long seed) {
        new Art(folder).add(name, Png.encode(Art.picture(11, 9, seed), Effort.FAST));
    }

    /** A skeleton and its atlas, whose page is {@code page.png}. The seed decides both the picture and the motion. */
    void asset(String prefix, int seed) {
        image(prefix.substring(0, prefix.lastIndexOf('/') + 1) + "page.png", seed);
        write(prefix + ".atlas", "page.png\nsize:16,16\nfilter:Linear,Linear\na\nbounds:0,0,16,16\n");
        write(prefix + ".json", """
                {"skeleton": {"spine": "4.2.43"}, "bones": [{"name": "root"}],
                 "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
                 "skins": [{"name": "default", "attachments": {"s": {"a": {"width": 16, "height": 16}}}}],
                 "animations": {"idle": {"bones": {"root": {"translate": [{}, {"time": 1, "x": %s}]}}}}}
                """.formatted(seed));
    }

    /** The content of every file below a folder, hidden ones too. */
    SortedMap<String, String> tree(String below) {
        SortedMap<String, String> tree = new TreeMap<>();
        try (Stream<Path> files = Files.walk(file(below))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                tree.put(FileNames.relative(file(below), file), HexFormat.of().formatHex(Files.readAllBytes(file)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tree;
    }

    /** Without hidden files. */
    List<String> names(String below) {
        return new Art(file(below)).names();
    }
}
