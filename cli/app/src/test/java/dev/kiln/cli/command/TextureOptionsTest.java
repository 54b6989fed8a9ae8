package dev.kiln.cli.command;

import static dev.kiln.cli.Run.kiln;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.Compression;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Images;
import dev.kiln.text.TextEncoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextureOptionsTest {
    private static final Path CINDER = Fixtures.path("demo/cinder.json");

    private Path temp;
    private Art art;
    private Art out;
    private Path prefix;

    @BeforeEach
    void makeFolders(@TempDir Path folder) {
        temp = folder;
        art = new Art(temp.resolve("art")).addAssorted();
        out = new Art(temp.resolve("out"));
        prefix = out.folder().resolve("x");
    }

    private static Run run(String options, Object... start) {
        return kiln(Stream.concat(Arrays.stream(start), Arrays.stream(options.split(" ")))
                .toArray());
    }

    @ParameterizedTest
    @CsvSource({"spine, atlas", "spine3, atlas", "laya, atlas", "pixi, json", "phaser, json", "cocos, plist"})
    void losslessWebpUnpacksToTheSameImages(String format, String extension) {
        kiln("pack", art, "-o", prefix, "--format", format, "--texture", "webp").succeeds();
        assertThat(out.names()).contains("x.webp").doesNotContain("x.png");
        Art back = new Art(temp.resolve("back"));
        kiln("unpack", prefix + "." + extension, "-o", back).succeeds();
        assertThat(back.looks()).isEqualTo(art.looks());
    }

    @ParameterizedTest
    @ValueSource(strings = {"png8", "auto --texture-psnr 25", "ktx2 --texture-codec etc1s", "ktx2 --texture-psnr 12"})
    void theThreadCountChangesNothing(String texture) {
        Art other = new Art(temp.resolve("other"));
        run("--max-size 64 --threads 1 --texture " + texture, "pack", art, "-o", prefix)
                .succeeds();
        run("--max-size 64 --threads 8 --texture " + texture, "pack", art, "-o", other + "/x")
                .succeeds();
        assertThat(other.digests()).hasSizeGreaterThan(2).isEqualTo(out.digests());
    }

    @Test
    void pagesOfAnEarlierEncodingAreRemovedAndNeverPacked() {
        Path inside = art.folder().resolve("x");
        for (String texture : new String[] {"png8", "webp", "ktx2", "png"}) {
            Run run = kiln("pack", art, "-o", inside, "--texture", texture).succeeds();
            assertThat(run.out()).contains("14 sprites");
            assertThat(art.names().stream().filter(name -> name.startsWith("x.")))
                    .containsExactlyInAnyOrder("x.atlas", "x." + texture.replace("8", ""));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--texture webp --format libgdx, cannot load it",
        "'--texture ktx2 --format pixi,phaser', --format phaser",
        "--texture auto --format flax, use --texture png",
        "--texture ktx2 --premultiply, takes every KTX2 for straight",
        "--texture-psnr 35, needs --texture",
        "--texture auto --texture-psnr 0, must be above 0",
        "--texture webp --texture-mipmaps, only with --texture ktx2"
    })
    void packRefusesWhatCannotWork(String options, String message) {
        assertThat(run(options, "pack", art, "-o", prefix).exitsWith(2).err()).contains(message);
        assertThat(out.folder()).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--to laya-sk --texture webp", "--to flax --texture png8", "--no-textures --texture png"})
    void convertRefusesWhatCannotWork(String options) {
        assertThat(run(options, "convert", CINDER, "-o", out).exitsWith(2).err())
                .contains("--texture");
    }

    @Test
    void aFloorOutOfReachWritesNothing() {
        assertThat(run("--texture ktx2 --texture-psnr 90", "pack", art, "-o", prefix)
                        .exitsWith(1)
                        .err())
                .contains("texture-error-exceeded");
        assertThat(out.folder()).doesNotExist();
    }

    @Test
    void autoKeepsToWhatTheEngineLoads() {
        run("--texture auto --format libgdx", "pack", art, "-o", prefix).succeeds();
        assertThat(out.names()).containsExactlyInAnyOrder("x.atlas", "x.png");
    }

    @Test
    void aKtx2PageIsWholeBlocksWithinTheLargestSize() {
        run("--texture ktx2 --max-size 67", "pack", art, "-o", prefix).succeeds();
        ImageSize size = Images.size(out.read("x.ktx2"));
        assertThat(new int[] {size.width() % 4, size.height() % 4}).containsOnly(0);
        assertThat(Math.max(size.width(), size.height())).isLessThanOrEqualTo(64);
        assertThat(TextEncoding.decode(out.read("x.atlas"))).contains("size: " + size.width() + "," + size.height());
    }

    @Test
    void validateCountsAKtx2AtAByteAPixel() {
        run("--texture ktx2", "pack", art, "-o", prefix).succeeds();
        ImageSize size = Images.size(out.read("x.ktx2"));
        assertThat(kiln("validate", prefix + ".atlas", "--format", "json")
                        .json()
                        .get("budgets")
                        .elements())
                .filteredOn(budget -> budget.get("budget").asString().equals("texture-memory"))
                .extracting(budget -> budget.get("value").asInt())
                .containsExactly(size.width() * size.height());
    }

    @ParameterizedTest
    @CsvSource({
        "--texture auto --texture-psnr 35, kiln",
        "--texture ktx2 --repack --effort fast --embed, kiln",
        "--texture png8 --to skel, skel"
    })
    void convertedPagesAreMeasuredAndReadBack(String options, String extension) {
        assertThat(run(options, "convert", CINDER, "-o", out).succeeds().out()).containsPattern("kB, [\\d.]+ dB");
        Path result = out.folder().resolve("cinder." + extension);
        kiln("verify", CINDER, result).succeeds();
        kiln("validate", result).succeeds();
    }

    @Test
    void aLayaSkeletonGetsAPalettePngUnderItsOwnName() {
        run("--to laya-sk --fps 2 --tolerance 100 --accept-loss --texture png8", "convert", CINDER, "-o", out)
                .succeeds();
        assertThat(Compression.of(out.read("cinder.png"))).isEqualTo(Compression.PALETTE);
    }

    @Test
    void aBuildStepTakesTheOptions() throws IOException {
        Path project = Files.writeString(temp.resolve("kiln.json"), """
                {"out": "out", "steps": [{"pack": "art", "output": "out/x", "texture": "webp", "texture-psnr": 30}]}
                """);
        kiln("build", project).succeeds();
        assertThat(out.names()).contains("x.webp", "x.atlas");
    }
}
