package dev.kiln.flax.bake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.compare.PoseComparison;
import dev.kiln.compare.PoseErrors;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.flax.Samples;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.pose.Tessellator;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Event;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Builds small rigs, bakes them, and opens what was written. */
final class Puppet {
    static final int RED = 0xff0000ff;

    final List<Bone> bones = new ArrayList<>(List.of(new Bone("root", -1, Bone.Local.IDENTITY)));
    final List<Slot> slots = new ArrayList<>();
    final List<Skin.Entry> entries = new ArrayList<>();
    final List<Animation> animations = new ArrayList<>();
    final Diagnostics diagnostics = new Diagnostics();

    /** A bake, and the folder that it wrote as it opens. */
    record Baked(Rig source, FlaxCharacter character, Path folder, Asset opened) {
        PoseErrors errors() {
            return PoseComparison.of(source, opened.rig());
        }

        void matchesWithin(double tolerance) {
            assertThat(errors().faults(tolerance, Location.of(folder))).isEmpty();
            assertThat(character.worstError()).isLessThanOrEqualTo(tolerance);
        }

        FlaxFile file(String role) {
            return Samples.sound(character.files().get("puppet-" + role + ".flax"));
        }

        /** What the opened folder draws. */
        DrawList draw(String animation, double seconds) {
            CompiledRig compiled = CompiledRig.of(opened.rig());
            Pose pose = new Sampler(compiled, List.of())
                    .at(opened.rig().animation(animation).orElseThrow(), seconds);
            return new Tessellator(compiled, opened.textures().atlas()).draw(pose);
        }
    }

    int bone(String name, int parent, float x, float y, float rotation) {
        bones.add(new Bone(name, parent, new Bone.Local(x, y, rotation, 1, 1, 0, 0)));
        return bones.size() - 1;
    }

    /** A slot that can show each of the attachments by its name, and shows the first. */
    int slot(String name, int bone, Attachment... attachments) {
        slots.add(new Slot(name, bone, attachments[0].name()));
        for (Attachment attachment : attachments) {
            entries.add(new Skin.Entry(slots.size() - 1, attachment.name(), attachment));
        }
        return slots.size() - 1;
    }

    static Attachment quad(String name) {
        return new Attachment.Quad(name, new Picture("red"), 50, 0, 0, 1, 1, 100, 60);
    }

    /** A strip of triangles. */
    static Attachment mesh(String name, Vertices vertices) {
        int[] triangles = IntStream.range(0, vertices.count() - 2)
                .flatMap(i -> IntStream.of(i, i + 1, i + 2))
                .toArray();
        return new Attachment.Mesh(
                name, new Picture("red"), vertices, Floats.of(new float[2 * vertices.count()]), Ints.of(triangles), 0);
    }

    static Key key(float seconds, float... values) {
        return new Key(seconds, Floats.of(values), Curve.LINEAR);
    }

    static Timeline keys(Property property, int target, Key... keys) {
        return new Timeline.Values(property, target, List.of(keys));
    }

    void play(Timeline... timelines) {
        animations.add(Animation.endingAtLastKey("move", List.of(timelines)));
    }

    Rig rig() {
        List<Event> events = animations.stream()
                .flatMap(it -> it.events().stream())
                .map(Timeline.EventKey::event)
                .toList();
        return new Rig(
                new Origin("test", ""), bones, slots, List.of(new Skin(Skin.DEFAULT, entries)), events, animations);
    }

    /** One page of 6 x 6: "red" fills its middle, and is what trimming left of a 10 x 10 image. */
    private static Textures textures() {
        Pixels pixels = new Pixels(6, 6, AlphaMode.STRAIGHT);
        IntStream.range(0, 16).forEach(i -> pixels.set(1 + i % 4, 1 + i / 4, RED));
        Region red = new Region("red", 0, 1, 1, 4, 4, 0, new Region.Trim(1, 2, 10, 10));
        Path file = Path.of("puppet.png");
        return new Textures(
                new Atlas(List.of(new Page("puppet.png", 6, 6, AlphaMode.STRAIGHT)), List.of(red), List.of()),
                List.of(ImageSource.within(file, () -> Png.encode(pixels, Effort.FAST))),
                new Places(file));
    }

    Baked bake(Path folder) throws IOException {
        return bake(folder, new FlaxSettings("puppet"));
    }

    Baked bake(Path folder, FlaxSettings settings) throws IOException {
        FlaxCharacter character =
                FlaxCharacter.bake(rig(), textures(), new Places(Path.of("puppet")), settings, diagnostics);
        for (Map.Entry<String, byte[]> file : character.files().entrySet()) {
            assertThat(Samples.faults(file.getValue())).isEmpty();
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
        return new Baked(rig(), character, folder, Assets.load(folder, OpenOptions.DEFAULT));
    }
}
