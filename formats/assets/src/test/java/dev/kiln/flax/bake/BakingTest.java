package dev.kiln.flax.bake;

import static dev.kiln.flax.bake.Puppet.key;
import static dev.kiln.flax.bake.Puppet.keys;
import static dev.kiln.flax.bake.Puppet.quad;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.flax.bake.Puppet.Baked;
import dev.kiln.flax.character.SourceNames;
import dev.kiln.flax.container.AssetType;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.ContainerWriter;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.AnimationGraph;
import dev.kiln.flax.content.ClipCodec;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.flax.content.Keyframes;
import dev.kiln.flax.content.Material;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.flax.content.Surface;
import dev.kiln.image.Pixels;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Color;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakingTest {
    private final Puppet puppet = new Puppet();

    @TempDir
    Path folder;

    private static FlaxSettings settings(double tolerance, int modelVersion) {
        return new FlaxSettings("puppet", "puppet", tolerance, 0, List.of(), modelVersion, null, FlaxColorSpace.GAMMA);
    }

    private static float[] drawn(DrawList list, int field) {
        FloatBuffer values = FloatBuffer.allocate(list.vertexCount());
        IntStream.range(0, list.vertexCount()).forEach(i -> values.put(list.vertices()[i * DrawList.STRIDE + field]));
        return values.array();
    }

    @Test
    void aStraightMoveKeepsTwoKeys() throws IOException {
        puppet.slot("body", 0, quad("a"));
        puppet.play(keys(Property.TRANSLATE, 0, key(0, 0, 0), key(2, 500, 30)));
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(1e-3);
        assertThat(baked.character().keys()).isEqualTo(2);
        assertThat(baked.character().files().keySet())
                .containsExactlyInAnyOrder(
                        "puppet-model.flax",
                        "puppet-anim-move.flax",
                        "puppet-graph.flax",
                        "puppet-material.flax",
                        "puppet-texture.flax");
        assertThat(puppet.diagnostics.list()).isEmpty();
    }

    @Test
    void theAssetsAreTiedByTheirIds() throws IOException {
        puppet.slot("body", 0, quad("a"));
        puppet.play(keys(Property.ROTATE, 0, key(0, 0)));
        Baked baked = puppet.bake(folder);

        Surface graph = baked.file("graph").content(AnimationGraph.class).surface();
        assertThat(graph.parameters().get(0).value().guid())
                .contains(baked.file("model").header().id());
        assertThat(graph.nodes().get(1).asset())
                .contains(baked.file("anim-move").header().id());
        assertThat(baked.file("model")
                        .content(SkinnedModel.class)
                        .materialSlots()
                        .get(0)
                        .material())
                .isEqualTo(baked.file("material").header().id());
        assertThat(Material.read(baked.file("material"), new Diagnostics()))
                .isEqualTo(new Material(baked.file("texture").header().id(), Blend.NORMAL));
        assertThat(baked.file("anim-move").content(AnimationClip.class).duration())
                .as("a still lasts a frame")
                .isEqualTo(1);
    }

    @Test
    void shearUnderAnUnevenParentIsKept() throws IOException {
        int arm = puppet.bone("arm", 0, 40, 0, 30);
        puppet.slot("body", arm, quad("a"));
        puppet.play(
                keys(Property.SCALE, 0, key(0, 1, 1), key(1, 3, -1)),
                keys(Property.SHEAR, arm, key(0, 0, 0), key(1, 20, 45)));
        Baked baked = puppet.bake(folder, settings(0.01, 0));

        baked.matchesWithin(0.01);
        assertThat(baked.character().bones()).isEqualTo(2);
        assertThat(baked.character().looseVertices()).isZero();
    }

    @Test
    void spinsAndFlipsAreRightBetweenFramesToo() throws IOException {
        puppet.slot("body", 0, quad("a"));
        puppet.play(
                keys(Property.ROTATE, 0, key(0, 0), key(1, 1080)),
                keys(Property.SCALE, 0, key(0, 1, 1), key(1, -2, 1)));
        Rig opened = puppet.bake(folder).opened().rig();

        Rig dense = new Rig(
                new Origin("flax", ""), opened.bones(), opened.slots(), opened.skins(), List.of(), opened.animations());
        assertThat(PoseComparison.of(puppet.rig(), dense).faults(0.5, Location.of(folder)))
                .isEmpty();
    }

    @Test
    void aSwitchBetweenFramesHappensAtItsOwnTime() throws IOException {
        int slot = puppet.slot("eyes", 0, quad("open"), quad("shut"));
        puppet.play(new Timeline.Attachments(
                slot, List.of(new Timeline.AttachmentKey(0.05f, "shut"), new Timeline.AttachmentKey(0.0667f, null))));
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(0.01);
        Sampler sampler = new Sampler(CompiledRig.of(baked.opened().rig()), List.of());
        Animation move = baked.opened().rig().animations().get(0);
        assertThat(Stream.of(0.049, 0.051, 2 / 30.0, 0.0668))
                .extracting(time -> Optional.ofNullable(sampler.at(move, time).attachment(0))
                        .map(Attachment::name)
                        .orElse(""))
                .containsExactly("open", "shut", "shut", "");
    }

    @Test
    void aChangeOfDrawOrderTakesOneCopy() throws IOException {
        Stream.of("a", "b", "c", "d").forEach(name -> puppet.slot(name, 0, quad(name)));
        puppet.play(new Timeline.DrawOrder(
                Ints.EMPTY,
                List.of(new Timeline.OrderKey(0.1f, Ints.of(1, 2, 3, 0)), new Timeline.OrderKey(0.2f, Ints.EMPTY))));
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(0.01);
        assertThat(SourceNames.of(baked.file("model")).layers())
                .extracting(SourceNames.LayerLabel::slot)
                .containsExactly("a", "b", "c", "d", "a");
    }

    @Test
    void slotsOfOneMaterialShareAMeshWhateverLiesBetweenThem() throws IOException {
        for (String name : List.of("back", "glow", "front", "spark")) {
            int slot = puppet.slot(name, 0, quad("a"));
            puppet.slots.set(
                    slot, new Slot(name, 0, Color.WHITE, null, "a", slot % 2 == 0 ? Blend.NORMAL : Blend.ADDITIVE));
        }
        puppet.play(keys(Property.ROTATE, 0, key(0, 0), key(1, 20)));
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(0.01);
        assertThat(baked.file("model").content(SkinnedModel.class).lods().get(0).meshes())
                .extracting(SkinnedModel.MeshHeader::materialSlot)
                .containsExactly(0, 1);
        assertThat(SourceNames.of(baked.file("model")).layers())
                .extracting(it -> it.slot() + " " + it.mesh() + " " + it.firstVertex())
                .containsExactly("back 0 0", "glow 1 0", "front 0 8", "spark 1 8");
    }

    @Test
    void aFrameBasedSourceHoldsEachFrame() throws IOException {
        puppet.slot("body", 0, quad("a"));
        puppet.animations.add(
                new Animation("move", 1, 4, List.of(keys(Property.TRANSLATE, 0, key(0, 0, 0), key(1, 100, 0)))));
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(0.01);
        assertThat(baked.file("anim-move").content(AnimationClip.class).fps()).isEqualTo(4);
        assertThat(drawn(baked.draw("move", 0.49), 0)[0]).isBetween(24.99f, 25.01f);
    }

    @Test
    void onlyTheTrimmedPartOfAnImageIsDrawn() throws IOException {
        puppet.slot("body", 0, quad("a"));
        puppet.play(keys(Property.ROTATE, 0, key(0, 0)));
        DrawList list = puppet.bake(folder).draw("move", 0);

        assertThat(IntStream.range(0, list.indexCount()).map(i -> list.indices()[i]))
                .containsOnly(4, 5, 6, 7);
        assertThat(Arrays.copyOfRange(drawn(list, 0), 4, 8))
                .containsExactly(new float[] {10, 10, 50, 50}, within(1e-4f));
        assertThat(Arrays.copyOfRange(drawn(list, 1), 4, 8))
                .containsExactly(new float[] {-6, 18, 18, -6}, within(1e-4f));
        assertThat(Arrays.copyOfRange(drawn(list, 2), 4, 8)).containsExactly(1 / 8f, 1 / 8f, 5 / 8f, 5 / 8f);
    }

    @Test
    void aMeshBoundInAnotherPoseNeedsNoExtraBones() throws IOException {
        // It was bound with the arm at (100, 0), unturned.
        int arm = puppet.bone("arm", 0, 130, 20, 40);
        Vertices vertices = new Vertices(
                Floats.of(0, 0, 90, 10, -10, 10, 110, -10, 10, -10, 100, 5),
                Ints.of(1, 2, 2, 1),
                Ints.of(0, 0, arm, 0, arm, arm),
                Floats.of(1, 0.7f, 0.3f, 0.4f, 0.6f, 1));
        int slot = puppet.slot("body", 0, Puppet.mesh("sleeve", vertices));
        puppet.play(
                keys(Property.ROTATE, arm, key(0, 0), key(1, 120)),
                new Timeline.Attachments(slot, List.of(new Timeline.AttachmentKey(0.8f, null))));
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(0.5);
        assertThat(baked.character().bones()).isEqualTo(2);
    }

    @Test
    void aVertexWithFiveWeightsGetsABoneOfItsOwn() throws IOException {
        int[] spokes =
                IntStream.range(0, 5).map(i -> puppet.bone("spoke", 0, 0, 0, 0)).toArray();
        Vertices vertices = new Vertices(
                Floats.of(new float[14]),
                Ints.of(1, 1, 5),
                Ints.of(IntStream.concat(IntStream.of(0, 0), IntStream.of(spokes))
                        .toArray()),
                Floats.of(1, 1, 0.2f, 0.2f, 0.2f, 0.2f, 0.2f));
        puppet.slot("body", 0, Puppet.mesh("web", vertices));
        puppet.play(keys(Property.TRANSLATE, spokes[4], key(0, 0, 0), key(1, 100, 0)));
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(0.01);
        assertThat(baked.character().looseVertices()).isEqualTo(1);
    }

    /** Vertex i is deformed by i + 1 units. */
    private void addDeformedStrip(int count) {
        float[] offsets = new float[2 * count];
        IntStream.range(0, count).forEach(i -> offsets[2 * i] = i + 1);
        puppet.slot("flag", 0, Puppet.mesh("cloth", Vertices.plain(Floats.of(new float[2 * count]))));
        puppet.play(new Timeline.Deform(new AttachmentRef(0, 0), List.of(key(0), key(0.1f, offsets))));
    }

    @Test
    void manyDeformedVerticesMoveToVersion30() throws IOException {
        addDeformedStrip(300);
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(0.01);
        assertThat(baked.character().modelVersion()).isEqualTo(30);
        assertThat(puppet.diagnostics.list()).isEmpty();
    }

    @Test
    void version4HelpsTheWorstVerticesAndReportsTheRest() throws IOException {
        addDeformedStrip(300);
        Baked baked = puppet.bake(folder, settings(0.5, 4));

        assertThat(baked.character().bones()).isEqualTo(256);
        assertThat(baked.errors().worst(PoseErrors.Measure.VERTEX).error()).isBetween(44.99, 45.01);
        assertThat(puppet.diagnostics.list())
                .singleElement()
                .asString()
                .contains(
                        "warning pose-error-exceeded",
                        "\"cloth\" in slot \"flag\" has 45 vertices",
                        "vertex 44 by 45 in \"move\" at 0.1 s");
    }

    @Test
    void tooManyBonesForVersion4IsAnError() {
        IntStream.range(0, 257).forEach(i -> puppet.slot("s" + i, puppet.bone("b" + i, 0, i, 0, 0), quad("a")));
        assertThatThrownBy(() -> puppet.bake(folder, settings(0.5, 4)))
                .hasMessageContainingAll("bone-limit-exceeded", "257");
    }

    @Test
    void aRigThatShowsNothingIsAnError() {
        assertThatThrownBy(() -> puppet.bake(folder)).hasMessageContaining("never shows an image");
    }

    private static int texelInTheMiddle(Baked baked, double seconds) {
        DrawList list = baked.draw("move", seconds);
        Pixels sheet = baked.opened().textures().decodePage(0);
        float u = (drawn(list, 2)[4] + drawn(list, 2)[6]) / 2;
        float v = (drawn(list, 3)[4] + drawn(list, 3)[6]) / 2;
        return sheet.get((int) (u * sheet.width()), (int) (v * sheet.height()));
    }

    @Test
    void aFadeStepsThroughPaintedCopies() throws IOException {
        int slot = puppet.slot("ghost", 0, quad("a"));
        puppet.play(keys(Property.RGBA, slot, key(0, 0.5f, 1, 1, 1), key(1, 0.5f, 1, 1, 0)));
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(0.01);
        for (int frame = 0; frame < 30; frame++) {
            int texel = texelInTheMiddle(baked, frame / 30.0);
            assertThat((texel & 0xff) / 255.0).isCloseTo(1 - frame / 30.0, within(0.105));
        }
        assertThat(texelInTheMiddle(baked, 0.1) >>> 8).isEqualTo(0x800000);
        assertThat(baked.draw("move", 1).vertexCount()).isZero();
        assertThat(puppet.diagnostics.toString()).contains("the colour and alpha keys of the slot \"ghost\"");
    }

    @Test
    void aSteadyTintIsExactAndAMultiplierFadesToWhite() throws IOException {
        puppet.slot("shade", 0, quad("a"));
        puppet.slots.set(
                0, new Slot("shade", 0, Color.ofRgba(0x33ffff33), Color.ofRgba(0x00ff00ff), "a", Blend.MULTIPLY));
        puppet.play(keys(Property.ROTATE, 0, key(0, 0)));

        assertThat(texelInTheMiddle(puppet.bake(folder), 0)).isEqualTo(0xd6ffccff);
        assertThat(puppet.diagnostics.list()).isEmpty();
    }

    @Test
    void whatDoesNotMapIsNamed() throws IOException {
        Vertices triangle = Vertices.plain(Floats.of(0, 0, 9, 0, 0, 9));
        puppet.slot("mask", 0, new Attachment.Clipping("m", triangle, -1, false, false));
        puppet.slot("hitbox", 0, new Attachment.BoundingBox("h", triangle));
        puppet.slot("body", 0, quad("a"));
        int glow = puppet.slot("glow", 0, quad("a"));
        puppet.slots.set(glow, new Slot("glow", 0, Color.WHITE, null, "a", Blend.SCREEN));
        puppet.play(new Timeline.Events(List.of(new Timeline.EventKey(0.5f, new Event("step")))));
        puppet.bake(folder).matchesWithin(0.01);

        assertThat(puppet.diagnostics.list())
                .hasSize(5)
                .filteredOn(it -> it.rule() != Rule.FEATURE_DROPPED)
                .hasSize(2)
                .allMatch(it -> it.rule() == Rule.VISIBLE_LOSS);
        assertThat(puppet.diagnostics.toString())
                .contains(
                        "masks of the slot \"mask\"",
                        "\"hitbox\"",
                        "screen blend mode of the slot \"glow\"",
                        "event \"step\"",
                        "2 meshes");
    }

    @Test
    void namesThatDifferOnlyInCaseOrCannotBeFilesStayApart() throws IOException {
        for (String name : List.of("Arm", "arm", "arm~2", "RootNode")) {
            int bone = puppet.bone(name, 0, 0, 0, 0);
            puppet.slot(name, bone, quad("a"));
            Timeline turn = keys(Property.ROTATE, bone, key(0, 10 * bone));
            puppet.animations.add(Animation.endingAtLastKey("../" + name, List.of(turn)));
        }
        Baked baked = puppet.bake(folder);

        baked.matchesWithin(0.01);
        assertThat(baked.character().files()).containsKeys("puppet-anim-.._Arm.flax", "puppet-anim-.._arm-2.flax");
    }

    @Test
    void noChangedByteOfAFolderEscapesAsAnException() throws IOException {
        int slot = puppet.slot("eyes", 0, quad("open"), quad("shut"));
        puppet.play(
                keys(Property.ROTATE, 0, key(0, 0), key(0.1f, 30)),
                new Timeline.Attachments(slot, List.of(new Timeline.AttachmentKey(0.05f, "shut"))));
        Random random = new Random(8);
        int refused = 0;
        for (Map.Entry<String, byte[]> file :
                puppet.bake(folder).character().files().entrySet()) {
            for (int round = 0; round < 100; round++) {
                byte[] changed = file.getValue().clone();
                changed[random.nextInt(changed.length)] = (byte) random.nextInt(256);
                Files.write(folder.resolve(file.getKey()), changed);
                Diagnostics found = new Diagnostics();
                boolean opens = new Assets(new Inputs(), OpenOptions.DEFAULT, found)
                        .open(folder)
                        .isPresent();
                assertThat(found.hasErrors()).isNotEqualTo(opens);
                refused += opens ? 0 : 1;
            }
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
        assertThat(refused).isPositive();
    }

    @Test
    void aFolderIsPosedPartByPartWhateverItsClipsDo() throws IOException {
        int arm = puppet.bone("arm", 0, 10, 0, 90);
        puppet.slot("body", arm, quad("a"));
        puppet.play(keys(Property.ROTATE, 0, key(1, 0)));
        Baked baked = puppet.bake(folder);
        Keyframes stretch = new Keyframes(3, Floats.of(0, 1, 1, 1, 30, 3, 1, 1));
        AnimationClip.Channel root =
                new AnimationClip.Channel("rootnode", Keyframes.NO_VECTORS, Keyframes.NO_ROTATIONS, stretch);
        ByteSlice clip = ClipCodec.write(new AnimationClip(100, 30, 30, 0, "", List.of(root), List.of(), List.of()));
        Guid id = baked.file("anim-move").header().id();
        Files.write(
                folder.resolve("puppet-anim-move.flax"),
                ContainerWriter.write(FlaxContainer.of(
                        id, AssetType.ANIMATION.typeName(), 1, ByteSlice.EMPTY, ByteSlice.EMPTY, Map.of(0, clip))));

        Baked edited = new Baked(baked.source(), baked.character(), folder, Assets.load(folder, OpenOptions.DEFAULT));
        // The quad's top right corner is (100, 30) in the arm, whose own x is doubled and which stands at x = 20.
        DrawList list = edited.draw("move", 0.5);
        assertThat(new float[] {drawn(list, 0)[2], drawn(list, 1)[2]})
                .containsExactly(new float[] {-10, 200}, within(1e-3f));
        assertThat(edited.errors().faults(0.5, Location.of(folder))).isNotEmpty();
    }
}
