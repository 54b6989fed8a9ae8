package dev.kiln.laya.sk.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.compare.PoseComparison;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Source;
import dev.kiln.laya.Opened;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkParser;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SkWriterTest {
    private static final Atlas ATLAS = new Atlas(
            List.of(new Page("parts.png", 32, 16, AlphaMode.STRAIGHT)),
            List.of(Region.whole("dot0", 0, 0, 0, 16, 16), Region.whole("dot1", 0, 16, 0, 16, 16)),
            List.of());

    @TempDir
    Path folder;

    private final Diagnostics diagnostics = new Diagnostics();

    private byte[] write(Rig rig, Atlas atlas) {
        return write(rig, solid(atlas)).bytes();
    }

    private SkWriter.Skeleton write(Rig rig, Textures textures) {
        return SkWriter.write(rig, textures, "out", 30, 0.05, new Places(Path.of("source")), diagnostics);
    }

    private static Textures solid(Atlas atlas) {
        Pixels white = new Pixels(32, 16, AlphaMode.STRAIGHT);
        Arrays.fill(white.rgba(), (byte) 0xff);
        Path file = Path.of("parts.png");
        return new Textures(
                atlas, List.of(ImageSource.within(file, () -> Png.encode(white, Effort.FAST))), new Places(file));
    }

    private Opened roundTrip(Rig rig, Atlas atlas) throws IOException {
        return roundTrip(rig, solid(atlas));
    }

    private Opened roundTrip(Rig rig, Textures textures) throws IOException {
        SkWriter.Skeleton skeleton = write(rig, textures);
        Files.write(folder.resolve("out.png"), skeleton.page());
        Path file = Files.write(folder.resolve("out.sk"), skeleton.bytes());
        return Opened.open(file, OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE));
    }

    private SkFile parse(byte[] bytes) {
        return SkParser.parse(new Source(Path.of("out.sk"), bytes), new Places(Path.of("out.sk")));
    }

    /** A root with children, of which the first few have a slot that shows {@code picture}. */
    private static Rig dots(int boneCount, int slotCount, Picture picture, Timeline... timelines) {
        List<Bone> bones = IntStream.range(0, boneCount)
                .mapToObj(i -> new Bone("bone" + i, Math.min(0, i - 1), Bone.Local.IDENTITY))
                .toList();
        List<Slot> slots = IntStream.range(0, slotCount)
                .mapToObj(i -> new Slot("slot" + i, i, "dot"))
                .toList();
        List<Skin.Entry> entries = IntStream.range(0, slotCount)
                .mapToObj(i -> new Skin.Entry(i, "dot", new Attachment.Quad("dot", picture, 0, 0, 0, 1, 1, 16, 16)))
                .toList();
        Animation animation = new Animation("a", 1, 0, List.of(timelines));
        List<Skin> skins = List.of(new Skin(Skin.DEFAULT, entries));
        return new Rig(new Origin("test", ""), bones, slots, skins, List.of(), List.of(animation));
    }

    @Test
    void theDemoPosesAsItsSourceInEverySkinAndItsLossesAreNamed() throws IOException {
        Asset cinder = Assets.load(Fixtures.path("demo/cinder.json"), OpenOptions.DEFAULT);
        Opened written = roundTrip(cinder.rig(), cinder.textures());
        assertThat(written.rig().skins()).extracting(Skin::name).containsExactly("default", "cobalt", "sprout");
        assertThat(PoseComparison.of(cinder.rig(), written.rig()).faults(0.05, Location.of(folder)))
                .isEmpty();
        assertThat(diagnostics.list()).filteredOn(Diagnostic::isError).allMatch(it -> it.rule() == Rule.VISIBLE_LOSS);
        assertThat(diagnostics.toString()).contains("the blend mode of", "the clipping masks of", "baked into keys");
    }

    @Test
    void aSteadyMoveNeedsTwoKeys() {
        List<Key> keys = List.of(new Key(0, Floats.of(0), Curve.LINEAR), new Key(1, Floats.of(720), Curve.LINEAR));
        SkFile file =
                parse(write(dots(1, 1, new Picture("dot0"), new Timeline.Values(Property.ROTATE, 0, keys)), ATLAS));
        assertThat(file.version()).isEqualTo("1.6.0");
        assertThat(file.clips().get(0).bones())
                .allSatisfy(node -> assertThat(node.keys()).hasSize(2));
        assertThat(file.clips().get(0).slots()).isEmpty();
        assertThat(diagnostics.list()).isEmpty();
    }

    @Test
    void anImageKeyedForOneFrameShowsThoughItsTimeWasRoundedUp() throws IOException {
        List<Timeline.AttachmentKey> keys = List.of(
                new Timeline.AttachmentKey(0, null),
                new Timeline.AttachmentKey(0.0667f, "dot"),
                new Timeline.AttachmentKey(0.1f, null));
        Opened written = roundTrip(dots(1, 1, new Picture("dot0"), new Timeline.Attachments(0, keys)), ATLAS);
        assertThat(IntStream.range(1, 4)
                        .mapToObj(frame -> written.shown("a", frame / 30.0).size()))
                .containsExactly(0, 1, 0);
    }

    @Test
    void aSequenceBecomesAnAttachmentForEachFrame() throws IOException {
        Picture sequence = new Picture("dot", Color.ofRgba(0xff0000ff), new Picture.Sequence(2, 0, 0, 0));
        Timeline frames = new Timeline.Frames(
                new AttachmentRef(0, 0), List.of(new Timeline.FrameKey(0, Timeline.FrameMode.LOOP, 0, 0.25f)));
        Opened written = roundTrip(dots(1, 1, sequence, frames), ATLAS);
        assertThat(Stream.of(0.1, 0.3, 0.6).flatMap(time -> written.shown("a", time).stream()))
                .containsExactly("dot0", "dot1", "dot0");
        assertThat(diagnostics.list()).isEmpty();
        assertThat(Opened.open(folder.resolve("out.sk"))
                        .asset()
                        .textures()
                        .decodePage(0)
                        .get(8, 8))
                .isEqualTo(0xff0000ff);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 90, 180, 270})
    void aTrimmedRegionKeepsItsPlaceHoweverItIsTurned(int degrees) throws IOException {
        Region region = new Region("dot", 0, 24, 2, 8, 6, degrees, new Region.Trim(1, 3, 16, 16));
        roundTrip(dots(1, 1, new Picture("dot")), new Atlas(ATLAS.pages(), List.of(region), List.of()));
        assertThat(Opened.open(folder.resolve("out.sk"))
                        .asset()
                        .textures()
                        .atlas()
                        .regions())
                .containsExactly(region);
    }

    @Test
    void bonesThatMoveNoImageMakeRoomAndPastThatItFails() {
        assertThat(parse(write(dots(300, 254, new Picture("dot0")), ATLAS)).bones())
                .hasSize(255);
        assertThat(diagnostics.toString()).contains("lacks the bones \"bone254\"");
        assertThatThrownBy(() -> write(dots(255, 255, new Picture("dot0")), ATLAS))
                .hasMessageContaining("limit-exceeded: a .sk holds at most 255 bones and keyed slots")
                .hasMessageContaining("needs 256");
    }

    @Test
    void aBoneThatOneSkinMovesGetsADoubleForMeshesAndFailsForRegions() throws IOException {
        Vertices bound =
                new Vertices(Floats.of(0, 0, 9, 0, 0, 9), Ints.of(1, 1, 1), Ints.of(1, 1, 1), Floats.of(1, 1, 1));
        Attachment mesh = new Attachment.Mesh(
                "dot", new Picture("dot0"), bound, Floats.of(0, 0, 1, 0, 0, 1), Ints.of(0, 1, 2), 0);
        Rig meshed = movedByASkin(mesh);
        Opened written = roundTrip(meshed, ATLAS);
        assertThat(written.rig().bones()).extracting(Bone::name).endsWith("bone1#2");
        assertThat(PoseComparison.of(meshed, written.rig()).faults(0.05, Location.of(folder)))
                .isEmpty();
        assertThat(diagnostics.toString()).doesNotContain("all skins");

        write(movedByASkin(new Attachment.Quad("dot", new Picture("dot0"), 0, 0, 0, 1, 1, 16, 16)), ATLAS);
        assertThat(diagnostics.toString())
                .contains("one set of keys for all skins", "\"bone1\"", "error pose-error-exceeded");
    }

    private static Rig movedByASkin(Attachment shown) {
        Rig plain = dots(2, 0, new Picture("dot0"));
        Constraint shift = new Constraint.Transform(
                "shift", true, Ints.of(1), 0, false, false, Floats.of(0, 50, 0, 0, 0, 0), Floats.of(0, 1, 1, 0, 0, 0));
        List<Skin> skins = List.of(
                new Skin(Skin.DEFAULT, List.of(new Skin.Entry(0, "dot", shown))),
                new Skin("moved", List.of(), Ints.EMPTY, Ints.of(0)));
        List<Slot> slots = List.of(new Slot("slot", 1, "dot"));
        return new Rig(
                plain.origin(),
                Set.of(),
                100,
                plain.bones(),
                slots,
                List.of(shift),
                skins,
                List.of(),
                plain.animations());
    }

    @Test
    void aRegionThatTheAtlasLacksIsAnError() {
        diagnostics.succeeds(() -> write(dots(1, 1, new Picture("dot2")), ATLAS));
        assertThat(diagnostics.toString()).contains("error region-missing", "Did you mean \"dot0\"?");
    }
}
