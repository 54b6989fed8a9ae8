package dev.kiln.cli.command;

import static dev.kiln.cli.Run.kiln;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kiln reads what it packs, in every format that describes a page. */
class OwnAtlasesTest {
    @TempDir
    Path temp;

    private Pixels throughAtlas(Pixels sprite, String format, String extension, String option) {
        Art art = new Art(temp.resolve("art")).add("a.png", sprite);
        kiln("pack", art, "-o", temp.resolve("out/p"), "--format", format, option)
                .succeeds();
        kiln("unpack", temp.resolve("out/p." + extension), "-o", temp.resolve("back"))
                .succeeds();
        return Images.decode(new Inputs().read(temp.resolve("back/a.png")));
    }

    /** One level of alpha gives the pixels no way to show their mode. */
    @ParameterizedTest
    @CsvSource({
        "spine, atlas",
        "spine3, atlas",
        "libgdx, atlas",
        "laya, atlas",
        "pixi, json",
        "phaser, json",
        "cocos, plist",
        "starling, xml"
    })
    void aPremultipliedPageIsKnown(String format, String extension) {
        Pixels sprite = new Pixels(1, 1, AlphaMode.STRAIGHT);
        sprite.set(0, 0, 0xff00ff80);
        assertThat(throughAtlas(sprite, format, extension, "--premultiply").get(0, 0))
                .isEqualTo(0xff00ff80);
    }

    @ParameterizedTest
    @CsvSource({"spine3, atlas", "libgdx, atlas"})
    void straightArtThatLooksPremultipliedIsKnown(String format, String extension) {
        Pixels sprite = new Pixels(64, 1, AlphaMode.STRAIGHT);
        for (int x = 0; x < 64; x++) {
            sprite.set(x, 0, (2 * x) << 24 | (4 * x + 3));
        }
        assertThat(throughAtlas(sprite, format, extension, "--no-bleed").rgba()).isEqualTo(sprite.rgba());
    }

    @ParameterizedTest
    @CsvSource({"cocos, plist", "starling, xml"})
    void everyCommandTakesXml(String format, String extension) {
        Art art = new Art(temp.resolve("art")).addAssorted();
        Path atlas = temp.resolve("out/p." + extension);
        kiln("pack", art, "-o", temp.resolve("out/p"), "--format", format).succeeds();
        kiln("validate", atlas).succeeds();
        kiln("convert", atlas, "-o", temp.resolve("converted")).succeeds();
        kiln("pack", atlas, "-o", temp.resolve("again/p")).succeeds();
        Art back = new Art(temp.resolve("back"));
        kiln("unpack", temp.resolve("again/p.atlas"), "-o", back).succeeds();
        assertThat(back.looks()).isEqualTo(art.looks());
    }
}
