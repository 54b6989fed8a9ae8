package dev.kiln.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.io.FileNames;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A project of tiny sprites and skeletons in a temporary folder. */
final class SampleProject {
    /** An atlas for each character, and each skeleton converted with its own. */
    static final String PIPELINE = """
            {"pack": "sprites/*", "output": "out/atlas/{name}"},
            {"convert": "rigs/*.json", "atlas": "out/atlas/{name}.atlas", "output": "out/game"}""";

    final Path folder;

    SampleProject(Path folder, String steps, String... characters) {
        this.folder = folder;
        steps(steps);
        for (String name : characters) {
            sprite("sprites/" + name + "/body.png", name.hashCode());
            rig(name, 0);
        }
    }

    void steps(String steps) {
        write("kiln.json", "{\"steps\": [\n" + steps + "\n]}");
    }

    void rig(String name, int x) {
        write("rigs/" + name + ".json", """
                {"skeleton": {"spine": "4.2.43"}, "bones": [{"name": "root", "x": %s}],
                 "slots": [{"name": "body", "bone": "root", "attachment": "body"}],
                 "skins": [{"name": "default", "attachments": {"body": {"body": {"width": 4, "height": 4}}}}],
                 "animations": {"turn": {"bones": {"root": {"rotate": [{}, {"time": 1, "value": 90}]}}}}}
                """.formatted(x));
    }

    void sprite(String path, int rgb) {
        java.awt.image.BufferedImage image = new java.awt.image.BufferedImage(4, 4, 2);
        for (int i = 0; i < 16; i++) {
            image.setRGB(i % 4, i / 4, 0xff000000 | rgb + i);
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try {
            javax.imageio.ImageIO.write(image, "png", png);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        write(path, png.toByteArray());
    }

    void write(String path, String text) {
        write(path, text.getBytes(StandardCharsets.UTF_8));
    }

    void write(String path, byte[] bytes) {
        try {
            Files.createDirectories(file(path).getParent());
            Files.write(file(path), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void delete(String path) {
        BuildFiles.deleteTree(file(path));
    }

    Path file(String path) {
        return folder.resolve(path);
    }

    Run build(Object... options) {
        List<Object> arguments = new ArrayList<>(List.of("build", folder, "--verbose"));
        arguments.addAll(List.of(options));
        return Run.kiln(arguments.toArray());
    }

    /** Builds, and returns the tasks that ran, such as "pack sprites/hero". */
    List<String> redone(Object... options) {
        return build(options)
                .succeeds()
                .err()
                .replace(folder + File.separator, "")
                .replace('\\', '/')
                .lines()
                .filter(line -> StepKind.COMMANDS.contains(line.split(" ")[0]))
                .map(line -> line.substring(0, line.indexOf(": ")))
                .toList();
    }

    /** The content of every file below a folder of the project, hidden ones too. */
    SortedMap<String, String> tree(String path) {
        SortedMap<String, String> tree = new TreeMap<>();
        try (Stream<Path> files = Files.walk(file(path))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                tree.put(FileNames.relative(file(path), file), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return tree;
    }

    /** The names of the outputs, without the cache. */
    List<String> outputs() {
        return tree("out").keySet().stream()
                .filter(name -> !name.startsWith("."))
                .toList();
    }

    /** The output folder, cache and all, must be what a first build would give. */
    void assertSameAsCleanBuild() {
        delete("clean");
        build("-o", file("clean")).succeeds();
        assertThat(tree("out")).isEqualTo(tree("clean"));
        delete("clean");
    }
}
