package dev.kiln.packer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackerTest {
    private static final PackSettings TRIMMING = PackSettings.DEFAULT.with(PackSettings.Feature.TRIM, true);

    private final Diagnostics diagnostics = new Diagnostics();

    /** A clear picture with a block of one colour in it. */
    private static Pixels block(int size, int from, int to, int color) {
        Pixels pixels = new Pixels(size, size, AlphaMode.STRAIGHT);
        for (int y = from; y < to; y++) {
            for (int x = from; x < to; x++) {
                pixels.set(x, y, color);
            }
        }
        return pixels;
    }

    private static Sprite sprite(String name, Pixels pixels) {
        return Sprite.of(name, Path.of(name + ".png"), () -> pixels);
    }

    private Packing pack(PackSettings settings, Sprite... sprites) {
        return new Packer(settings, Workers.SERIAL, diagnostics)
                .pack(List.of(sprites), List.of())
                .orElseThrow();
    }

    @Test
    void spritesThatAreEqualAfterTrimmingShareAPlace() {
        Pixels shifted = block(10, 5, 9, 0xff0000ff);
        shifted.set(0, 0, 0x12345600);
        Sprite[] sprites = {sprite("a", block(10, 1, 5, 0xff0000ff)), sprite("b", shifted)};
        Packing packing = pack(TRIMMING, sprites);
        assertThat(packing.atlas("x").regions())
                .containsExactly(
                        new Region("a", 0, 0, 0, 4, 4, 0, new Region.Trim(1, 1, 10, 10)),
                        new Region("b", 0, 0, 0, 4, 4, 0, new Region.Trim(5, 5, 10, 10)));
        assertThat(pack(TRIMMING.with(PackSettings.Feature.ALIAS, false), sprites)
                        .aliasCount())
                .isZero();
    }

    @Test
    void extrusionRepeatsEdgesAndCorners() {
        Pixels pixels = block(2, 0, 2, 0x000000ff);
        pixels.set(1, 1, 0xffffffff);
        Pixels page = pack(PackSettings.DEFAULT.withSpacing(2, 1, 2), sprite("a", pixels))
                .paint(0);
        assertThat(page.width()).isEqualTo(8);
        assertThat(IntStream.range(0, 8).map(i -> page.get(i, i)))
                .containsExactly(0, 0xff, 0xff, 0xff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffff00);
    }

    @Test
    void alphaIsConvertedOnce() {
        Pixels stored = block(1, 0, 1, 0x40404080);
        PackSettings premultiplying = PackSettings.DEFAULT.with(PackSettings.Feature.PREMULTIPLY, true);
        Sprite already = sprite("a", stored.declared(AlphaMode.PREMULTIPLIED));
        assertThat(pack(premultiplying, sprite("a", stored)).paint(0).get(0, 0)).isEqualTo(0x20202080);
        assertThat(pack(premultiplying, already).paint(0).get(0, 0)).isEqualTo(0x40404080);
        assertThat(pack(PackSettings.DEFAULT, already).paint(0).get(0, 0)).isEqualTo(0x80808080);
    }

    @Test
    void spritesAreCutAgainWhenMemoryIsShort() {
        List<Sprite> sprites = IntStream.range(0, 9)
                .mapToObj(i -> sprite("s" + i, block(20, i % 5, 12, 0x336699ff)))
                .toList();
        Packing frugal = new Packer(PackSettings.DEFAULT, Workers.SERIAL, diagnostics, 0)
                .pack(sprites, List.of())
                .orElseThrow();
        Packing roomy = pack(PackSettings.DEFAULT, sprites.toArray(Sprite[]::new));
        assertThat(frugal.aliasCount()).isEqualTo(4);
        assertThat(frugal.paint(0).rgba()).isEqualTo(roomy.paint(0).rgba());
    }

    @Test
    void whatAnyMeshSamplesIsKept() {
        List<Skin.Entry> meshes = List.of(mesh("one", 0.1f, 0.5f, 0.5f, 0.5f), mesh("two", 0.5f, 0.5f, 0.5f, 1.2f));
        Rig rig = new Rig(
                new Origin("test", ""),
                List.of(),
                List.of(),
                List.of(new Skin("default", meshes)),
                List.of(),
                List.of());
        Sprite sprite = sprite("a", block(20, 8, 12, 0xff0000ff));
        assertThat(pack(PackSettings.DEFAULT.withSkeletons(List.of(rig)), sprite)
                        .atlas("x")
                        .regions())
                .extracting(it -> List.of(it.trim().left(), it.trim().top(), it.width(), it.height()))
                .containsExactly(List.of(2, 8, 10, 12));
    }

    @ParameterizedTest
    @CsvSource({"SPINE, 20", "SPINE3, 20", "LIBGDX, 4", "PIXI, 4", "LAYA, 4"})
    void marginsStayByDefaultWhereAnUnknownMeshMaySampleThem(AtlasFormat format, int width) {
        Sprite sprite = sprite("a", block(20, 8, 12, 0xff0000ff));
        PackSettings settings = PackSettings.DEFAULT.withFormats(List.of(AtlasFormat.PHASER, format));
        assertThat(pack(settings, sprite).atlas("x").regions())
                .extracting(Region::width)
                .containsExactly(width);
        assertThat(pack(settings.with(PackSettings.Feature.TRIM, true), sprite)
                        .atlas("x")
                        .regions())
                .extracting(Region::width)
                .containsExactly(4);
    }

    @Test
    void theNearestFilterScalesWithHardPixels() {
        PackSettings settings =
                PackSettings.DEFAULT.withFilter(Page.Filter.NEAREST).with(PackSettings.Feature.BLEED, false);
        Sprite sprite = sprite("a", block(4, 1, 3, 0xff8000ff));
        assertThat(pack(settings.withScale(3), sprite).paint(0).rgba())
                .isEqualTo(block(12, 3, 9, 0xff8000ff).rgba());
        assertThat(pack(settings.withScale(0.5f), sprite("a", block(8, 2, 6, 0xff8000ff)))
                        .paint(0)
                        .rgba())
                .isEqualTo(block(4, 1, 3, 0xff8000ff).rgba());
    }

    private static Skin.Entry mesh(String key, float... uvs) {
        Vertices vertices = Vertices.plain(Floats.of(uvs));
        return new Skin.Entry(
                0, key, new Attachment.Mesh(key, new Picture("a"), vertices, Floats.of(uvs), Ints.EMPTY, 0));
    }

    @Test
    void settingsOutOfRangeAreRefused() {
        PackSettings settings = PackSettings.DEFAULT;
        assertThatThrownBy(() -> settings.withMaxSize(0, 8)).hasMessageContaining("page size");
        assertThatThrownBy(() -> settings.withMaxPages(0)).hasMessageContaining("page limit");
        assertThatThrownBy(() -> settings.withSpacing(-1, 0, 0)).hasMessageContaining("spacing");
        assertThatThrownBy(() -> settings.withScale(Float.NaN)).hasMessageContaining("scale");
    }

    @Test
    void numberedNamesMakeAnimations() {
        assertThat(FrameLists.inferred(
                        List.of("fire/0", "fire/1", "idle", "lone1", "walk2", "walk10", "walk_1", "walk_2")))
                .containsExactly(
                        new FrameList("fire", List.of("fire/0", "fire/1"), 0),
                        new FrameList("walk", List.of("walk2", "walk10"), 0),
                        new FrameList("walk_", List.of("walk_1", "walk_2"), 0));
    }
}
