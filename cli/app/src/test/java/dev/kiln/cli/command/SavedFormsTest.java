package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every text format plays the same however an editor, a minifier or Windows has saved it. */
class SavedFormsTest {
    private static final Pattern STRING_OR_SPACE = Pattern.compile("(\"(?:[^\"\\\\]|\\\\.)*+\")|\\s+");

    /** JSON objects whose order the formats give a meaning. */
    private static final Set<String> ORDERED = Set.of("frames", "properties", "to");

    /** The file that is saved again, and the asset that reads it. */
    private static final List<List<String>> FILES = List.of(
            List.of("demo/cinder.json", "cinder.json"),
            List.of("demo/cinder.atlas", "cinder.json"),
            List.of("laya/game/ani/beetle.ani", "ani/beetle.ani"),
            List.of("laya/game/scene/panel.scene", "scene/panel.scene"),
            List.of("laya/game/res/atlas/parts.atlas", "res/atlas/parts.atlas"),
            List.of("spx/assets/sprites/Moth/index.json", "sprites/Moth/index.json"));

    @TempDir
    Path folder;

    enum Form {
        BYTE_ORDER_MARK(text -> ("\ufeff" + text).getBytes(StandardCharsets.UTF_8)),
        UTF_16_LITTLE(text -> ("\ufeff" + text).getBytes(StandardCharsets.UTF_16LE)),
        UTF_16_BIG(text -> text.getBytes(StandardCharsets.UTF_16)),

        CRLF(text -> utf8(text.replace("\n", "\r\n"))),
        CR(text -> utf8(text.replace('\n', '\r'))),
        BLANK_LINES(text -> utf8("\n\n" + text.strip())),
        MINIFIED(text ->
                utf8(text.startsWith("{") ? STRING_OR_SPACE.matcher(text).replaceAll("$1") : text)),
        KEYS_REVERSED(text -> utf8(
                text.startsWith("{") ? JsonText.pretty(reversed(Json.of(Source.ofText(Path.of(""), text)))) : text));

        private final Function<String, byte[]> save;

        Form(Function<String, byte[]> save) {
            this.save = save;
        }
    }

    static List<Arguments> files() {
        return FILES.stream()
                .map(pair -> Arguments.of(pair.get(0), pair.get(1)))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("files")
    void playsAndDrawsAsTheCleanFileDoes(String fixture, String asset) throws IOException {
        Path root = rootOf(fixture);
        Path copy = copy(root, "saved again");
        Path file = copy.resolve(root.relativize(Fixtures.path(fixture)).toString());
        String clean = Files.readString(file);
        byte[] picture = draw(root.resolve(asset));
        for (Form form : Form.values()) {
            Files.write(file, form.save.apply(clean));
            Run run = Run.kiln("verify", root.resolve(asset), copy.resolve(asset), "--tolerance", 0.001);
            assertThat(run.exit()).as("%s: %s", form, run.err()).isZero();
            if (form != Form.KEYS_REVERSED) {
                assertThat(draw(copy.resolve(asset))).as(form.name()).isEqualTo(picture);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void readsAnUpperCaseExtensionInATurkishLocale(String fixture, String asset) throws IOException {
        Path root = rootOf(fixture);
        Path copy = copy(root, "upper case");
        Path file = copy.resolve(root.relativize(Fixtures.path(fixture)).toString());
        String extension = FileNames.extension(file).toUpperCase(Locale.ROOT);
        Path renamed = Files.move(file, file.resolveSibling(FileNames.baseName(file) + "." + extension));
        byte[] picture = draw(root.resolve(asset));
        Locale usual = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("tr-TR"));
            assertThat(draw(fixture.endsWith(asset) ? renamed : copy.resolve(asset)))
                    .isEqualTo(picture);
        } finally {
            Locale.setDefault(usual);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "skel", "atlas", "png", "jpg", "kiln", "ani", "efc", "scene", "sk", "flax"})
    void namesTheCauseWhenTheContentNeverArrived(String extension) throws IOException {
        Files.writeString(folder.resolve("empty." + extension), "");
        Files.copy(Fixtures.path("broken/validate/malformed-file.lfs.json"), folder.resolve("pointer." + extension));
        assertThat(Run.kiln("validate", folder, "--quiet").exitsWith(1).out().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("the file is empty"),
                        line -> assertThat(line).contains("Git LFS pointer"));
    }

    @ParameterizedTest
    @CsvSource({
        "a.atlas, UTF-16LE, a.atlas:2, UTF-16 without a byte order mark",
        "a.xml, UTF-16BE, a.xml:1, UTF-16 without a byte order mark",
        "a.atlas, ISO-8859-1, a.atlas:2, not valid UTF-8",
        "a.json, ISO-8859-1, a.json:2, invalid UTF-8"
    })
    void namesTheLineAndTheCauseOfAnotherEncoding(String name, String charset, String line, String cause)
            throws IOException {
        String text = name.endsWith("json") ? "{\"skeleton\":\n\"caf\u00e9s\"}" : "\ncaf\u00e9.png\nsize: 1,1\n";
        Path file = Files.write(folder.resolve(name), text.getBytes(charset));
        assertThat(Run.kiln("inspect", file).exitsWith(1).err()).contains(line, cause, "Save the file as UTF-8.");
    }

    @Test
    void readsEscapedSurrogatesInAKey() {
        Json json = Json.of(Source.ofText(Path.of(""), "{\"\\ud83d\\udd25\": 1}"));
        assertThat(json.get("\ud83d\udd25").asInt()).isOne();
    }

    @Test
    void namesAPointerThatStandsForAnAtlasOrAPoseFile() throws IOException {
        Path pointer = Fixtures.path("broken/validate/malformed-file.lfs.json");
        Path skeleton = Files.copy(Fixtures.path("demo/cinder.json"), folder.resolve("cinder.json"));
        Path atlas = Files.copy(pointer, folder.resolve("cinder.atlas"));
        Path out = folder.resolve("out");

        assertThat(List.of(
                        Run.kiln("convert", skeleton, "-o", out),
                        Run.kiln("unpack", atlas, "-o", out),
                        Run.kiln("unpack", pointer, "-o", out),
                        Run.kiln("verify", skeleton, "--against", pointer)))
                .allSatisfy(run -> assertThat(run.exitsWith(1).err()).contains("Git LFS pointer"));
    }

    private static Path rootOf(String fixture) {
        return Fixtures.path(fixture.replaceFirst("^(demo|\\w+/\\w+)/.*", "$1"));
    }

    private Path copy(Path root, String name) throws IOException {
        Path copy = folder.resolve(name);
        for (Path file : new Inputs().walk(root)) {
            Path target = copy.resolve(root.relativize(file).toString());
            Files.createDirectories(target.getParent());
            Files.copy(file, target);
        }
        return copy;
    }

    private byte[] draw(Path asset) throws IOException {
        Path picture = folder.resolve("picture.png");
        Run.kiln("render", asset, "--time", 0.1, "--size", "48x48", "--renderer", "software", "-o", picture)
                .succeeds();
        return Files.readAllBytes(picture);
    }

    private static Object reversed(Json value) {
        if (value.isObject()) {
            List<Json> members = new ArrayList<>(value.members());
            if (!ORDERED.contains(value.key())) {
                Collections.reverse(members);
            }
            Map<String, Object> object = new LinkedHashMap<>();
            members.forEach(member -> object.put(member.key(), reversed(member)));
            return object;
        }
        if (value.isArray()) {
            return value.elements().stream().map(SavedFormsTest::reversed).toList();
        }
        if (value.isNumber()) {
            return BigDecimal.valueOf(value.asDouble()).stripTrailingZeros();
        }
        return value.isBoolean() ? (Object) value.asBoolean(false) : value.asStringOrNull();
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
