package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.json.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names from inside assets never lead a write out of the output folder. */
class EscapingNamesTest {
    private static final Path DOLL = Fixtures.path("broken/validate/doll.json");

    @TempDir
    Path top;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unpack IN/doll.atlas -o OUT",
                "convert IN/doll.json -o OUT",
                "convert IN/doll.json -o OUT --to skel",
                "convert IN/doll.json -o OUT --to laya-sk --fps 2",
                "convert IN/doll.json -o OUT --to flax --fps 2",
                "bake IN/doll.json -o OUT/doll --fps 2 --renderer software --format spine,godot,css,flax",
                "render IN/doll.json -o OUT --format frames --fps 2 --renderer software",
                "thumbnails IN -o OUT --size 8 --renderer software",
                "verify IN/doll.json IN/doll.json --pixels --report OUT --renderer software"
            })
    void writesOnlyBelowTheOutputFolder(String command) throws IOException {
        Path in = Files.createDirectories(top.resolve("a/b/in"));
        Path out = Files.createDirectories(top.resolve("a/b/out"));
        Files.copy(DOLL.resolveSibling("doll.png"), in.resolve("doll.png"));
        for (String name :
                List.of("../x", "../../../x", "..\\x", "..", top.resolve("x").toString())) {
            String quoted = JsonText.compact(name);
            Files.writeString(
                    in.resolve("doll.json"),
                    Files.readString(DOLL).replace("\"cape\"", quoted).replace("\"wave\"", quoted));
            Files.writeString(
                    in.resolve("doll.atlas"),
                    Files.readString(DOLL.resolveSibling("doll.atlas")).replace("cape", name));
            List<Path> before = outside(out);

            Run run = Run.kiln(Stream.of(command.split(" "))
                    .map(word -> word.replaceFirst("^IN", Matcher.quoteReplacement(in.toString()))
                            .replaceFirst("^OUT", Matcher.quoteReplacement(out.toString())))
                    .toArray());

            assertThat(run.exit()).as(run.err()).isIn(0, 1);
            assertThat(outside(out)).as(name).isEqualTo(before);
        }
    }

    private List<Path> outside(Path out) throws IOException {
        try (Stream<Path> all = Files.walk(top)) {
            return all.filter(path -> !path.startsWith(out)).sorted().toList();
        }
    }
}
