package dev.kiln.cli.command;

import static dev.kiln.cli.Run.kiln;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Corpus;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.text.TextEncoding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PackCommandTest {
    private Path temp;
    private Art art;
    private Art out;
    private Art back;
    private Path prefix;

    @BeforeEach
    void makeFolders(@TempDir Path folder) {
        temp = folder;
        art = new Art(temp.resolve("art"));
        out = new Art(temp.resolve("out"));
        back = new Art(temp.resolve("back"));
        prefix = out.folder().resolve("x");
    }

    @ParameterizedTest
    @CsvSource({"spine, atlas", "spine3, atlas", "laya, atlas", "pixi, json", "phaser, json"})
    void unpackingGivesEveryImageBack(String format, String extension) {
        art.addAssorted().add("clear.png", new Pixels(3, 4, AlphaMode.STRAIGHT));
        art.add("hit_12.png", Art.picture(3, 3, 1)).add("fx{big} & 'small'.png", Art.picture(3, 3, 1));
        Run run = kiln("pack", art, "-o", prefix, "--format", format, "--max-size", 64, "--trim")
                .succeeds();
        assertThat(run.out()).contains("17 sprites (1 alias) on 2 pages", "% occupancy", " kB");
        kiln("unpack", prefix + "." + extension, "-o", back).succeeds();
        assertThat(back.looks()).isEqualTo(art.looks());
    }

    @Test
    void ninePatchesKeepTheirGuidesThroughPackAndUnpack() {
        Pixels framed = Art.picture(6, 3, 1);
        IntStream.range(3, 6).forEach(i -> framed.set(i, 0, 0xff));
        IntStream.range(2, 7).forEach(i -> framed.set(0, i, 0xff));
        IntStream.range(2, 9).forEach(i -> framed.set(i, 9, 0xff));
        kiln("pack", art.add("button.9.png", framed), "-o", prefix).succeeds();
        assertThat(TextEncoding.decode(out.read("x.atlas")))
                .contains("\nbutton\n  bounds: 0, 0, 9, 8\n", "split: 2, 4, 1, 2", "pad: 1, 1, -1, -1");
        kiln("unpack", prefix + ".atlas", "-o", back, "--nine-patches").succeeds();
        assertThat(back.looks()).isEqualTo(art.looks());
        assertThat(kiln("unpack", prefix + ".atlas", "-o", back).succeeds().err())
                .contains("feature-dropped");
        framed.set(1, 0, 0x808080ff);
        assertThat(kiln("pack", art.add("button.9.png", framed), "-o", prefix)
                        .exitsWith(1)
                        .err())
                .contains("nine-patch-invalid", "1, 0");
    }

    @Test
    void bytesDependOnNeitherThreadsNorTheOrderOfInputs() {
        art.addAssorted();
        Art more = new Art(temp.resolve("more")).add("z.png", Art.picture(9, 9, 1));
        kiln("pack", art, more, "-o", prefix, "--max-size", 64, "--threads", 1).succeeds();
        kiln("pack", more, art, "-o", back + "/x", "--max-size", 64, "--threads", 8)
                .succeeds();
        assertThat(back.digests()).isEqualTo(out.digests());
    }

    @Test
    void everyOversizedSpriteIsNamedAndSizeIsJudgedAfterTrimming() {
        art.add("exact.png", Art.picture(32, 32, 1));
        kiln("pack", art, "-o", back + "/x", "--max-size", 32, "--trim").succeeds();
        art.add("wide.png", Art.picture(33, 2, 1)).add("tall.png", Art.picture(2, 40, 1));
        assertThat(kiln("pack", art, "-o", prefix, "--max-size", 32, "--trim")
                        .exitsWith(1)
                        .err())
                .contains("wide.png: error sprite-too-large", "tall.png: error sprite-too-large")
                .doesNotContain("exact");
        assertThat(out.folder()).doesNotExist();
    }

    @Test
    void itsOwnPagesAreNeverPackedAndStaleOnesGo() {
        art.addAssorted().add("x_12.png", Art.picture(3, 3, 1));
        Path inside = art.folder().resolve("x");
        kiln("pack", art, "-o", inside, "--max-size", 48, "--format", "pixi").succeeds();
        assertThat(art.names()).contains("x_3.png", "x_3.json");
        assertThat(kiln("pack", art, "-o", inside, "--format", "pixi")
                        .succeeds()
                        .out())
                .contains("15 sprites");
        assertThat(art.names()).filteredOn(name -> name.startsWith("x")).containsExactly("x.json", "x.png", "x_12.png");
    }

    @Test
    void aSpriteIsNeverOverwrittenByAPage() {
        Map<String, Integer> before = art.add("x.png", Art.picture(3, 3, 1)).digests();
        assertThat(kiln("pack", art, "-o", art + "/x").exitsWith(1).err()).contains("output-conflict");
        assertThat(art.digests()).isEqualTo(before);
    }

    @Test
    void namesThatClashAreRefusedAndThoseThatNearlyDoAreWarnedOf() {
        Art other = new Art(temp.resolve("other")).add("hero.PNG", Art.picture(2, 2, 1));
        art.add("Hero.png", Art.picture(3, 3, 1));
        assertThat(kiln("pack", art, other, "-o", prefix).succeeds().err()).contains("name-not-portable");
        assertThat(kiln("pack", art, other, "-o", prefix, "--format", "godot")
                        .exitsWith(1)
                        .err())
                .contains("name-duplicate");
        art.add("Hero.9.png", Art.picture(3, 3, 1));
        assertThat(kiln("pack", art, "-o", prefix).exitsWith(1).err()).contains("name-duplicate");
    }

    @Test
    void badInputEndsWithADiagnostic() {
        art.add("notes.txt", new byte[1]);
        assertThat(kiln("pack", art, "-o", prefix).exitsWith(1).err()).contains("no-inputs");
        assertThat(kiln("pack", temp.resolve("nowhere"), "-o", prefix)
                        .exitsWith(1)
                        .err())
                .contains("file-unreadable");
        art.addAssorted();
        assertThat(kiln("pack", art, "-o", prefix, "--max-size", 48, "--max-pages", 1)
                        .exitsWith(1)
                        .err())
                .contains("budget-pages");
        art.add("cut.png", Arrays.copyOf(art.read("parts/a.png").bytes(), 80));
        assertThat(kiln("pack", art, "-o", prefix).exitsWith(1).err()).contains("cut.png", "malformed-file");
        assertThat(out.folder()).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--max-size=0",
                "--max-size=big",
                "--padding=-1",
                "--scale=0",
                "--scale=NaN",
                "--format=x",
                "--pivot=1",
                "--pivot=NaN,0",
                "--filter=x",
                "--repeat=z"
            })
    void wrongOptionsAreUsageErrors(String option) {
        kiln("pack", art, "-o", prefix, option).exitsWith(2);
    }

    @Test
    void eachScaleGetsItsOwnFiles() {
        art.add("a.png", Art.picture(15, 13, 1));
        kiln("pack", art, "-o", prefix, "--scale", "1,0.5", "--no-trim", "--pot")
                .succeeds();
        assertThat(out.names()).containsExactly("x.atlas", "x.png", "x@0.5x.atlas", "x@0.5x.png");
        assertThat(TextEncoding.decode(out.read("x@0.5x.atlas")))
                .contains("size: 16,16", "scale: 0.5", "bounds: 0, 0, 10, 10");
    }

    @Test
    void pixiAnimationsStayOnOnePage() {
        for (int i = 0; i < 12; i++) {
            art.add((char) ('a' + i % 3) + "_" + i + ".png", Art.picture(20 + i % 4, 20 + i / 4, i));
        }
        assertThat(kiln("pack", art, "-o", prefix, "--format", "pixi", "--max-size", 56)
                        .succeeds()
                        .err())
                .isEmpty();
        assertThat(List.of("x.json", "x_2.json", "x_3.json"))
                .allSatisfy(name -> assertThat(
                                Json.of(out.read(name)).get("animations").members())
                        .singleElement()
                        .satisfies(list -> assertThat(list.elements()).hasSize(4)));
    }

    @Test
    void aPremultipliedAtlasUnpacksStraight() {
        Pixels pixels = new Pixels(1, 1, AlphaMode.STRAIGHT);
        pixels.set(0, 0, 0xff000080);
        kiln("pack", art.add("a.png", pixels), "-o", prefix, "--premultiply", "--trim")
                .succeeds();
        assertThat(Images.decode(out.read("x.png")).get(0, 0)).isEqualTo(0x80000080);
        kiln("unpack", prefix + ".atlas", "-o", back).succeeds();
        assertThat(back.looks()).isEqualTo(art.looks());
    }

    @Test
    void unpackReportsEveryFaultyRegionAndWritesNothing() {
        art.add("p.png", new Pixels(4, 4, AlphaMode.STRAIGHT));
        String atlas = "p.png\nsize:4,4\n../a\nbounds:0,0,1,1\nb\nbounds:2,2,3,1\nc\nbounds:0,0,2,2\noffsets:2,1,3,3\n";
        art.add("p.atlas", atlas.getBytes(StandardCharsets.UTF_8));
        assertThat(kiln("unpack", art + "/p.atlas", "-o", back).exitsWith(1).err())
                .contains(":3: error name-invalid", ":5: error region-out-of-bounds", ":7: error region-trim-invalid");
        assertThat(back.folder()).doesNotExist();
    }

    /** The limits are the best of the other packers in the corpus's table, with 5% more for the bytes. */
    @ParameterizedTest
    @EnabledIf(Corpus.AVAILABLE)
    @ValueSource(strings = {"characters", "ui", "frames", "effects", "mixed"})
    void realSetsPackTighterThanWithAnyPeer(String set) throws IOException {
        List<String[]> peers = Files.readAllLines(Corpus.path("sprites/peers.tsv")).stream()
                .map(line -> line.split("\t"))
                .filter(row -> row[0].equals(set) && !row[1].equals("bound"))
                .toList();
        IntToLongFunction least = column -> peers.stream()
                .filter(row -> !row[column].equals("-"))
                .mapToLong(row -> Long.parseLong(row[column]))
                .min()
                .orElseThrow();
        kiln("pack", Corpus.path("sprites/" + set), "-o", prefix, "--no-bleed", "--trim")
                .succeeds();
        List<Source> pages = out.names().stream()
                .filter(Images::hasImageExtension)
                .map(out::read)
                .toList();
        long area = pages.stream()
                .map(Images::size)
                .mapToLong(size -> size.width() * size.height())
                .sum();
        assertThat((long) pages.size()).isLessThanOrEqualTo(least.applyAsLong(2));
        assertThat(area).isLessThanOrEqualTo(least.applyAsLong(3));
        assertThat(pages.stream().mapToDouble(page -> page.bytes().length).sum())
                .isLessThan(1.05 * least.applyAsLong(5));
        if (set.equals("characters")) {
            kiln("unpack", prefix + ".atlas", "-o", back, "--effort", "fast").succeeds();
            assertThat(back.looks()).isEqualTo(new Art(Corpus.path("sprites/" + set)).looks());
        }
    }
}
