package dev.kiln.compact;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.image.AlphaMode;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Inherit;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Sound rigs and atlases that use every part of the model. A seed always gives the same one. */
final class RandomRigs {
    private final RandomNumbers any;
    private final int boneCount;
    private final int slotCount;
    private final List<Skin> skins = new ArrayList<>();
    private final List<Attachment.Mesh> meshes = new ArrayList<>();
    private final List<AttachmentRef> meshRefs = new ArrayList<>();
    private final List<Timeline.Values> earlier = new ArrayList<>();
    private final List<Event> events;

    RandomRigs(long seed) {
        any = new RandomNumbers(seed);
        boneCount = 2 + any.below(8);
        slotCount = 1 + any.below(5);
        events = any.several(1 + any.below(3), i -> event("event" + i));
    }

    Rig rig() {
        List<Bone> bones = any.several(boneCount, this::bone);
        List<Slot> slots = any.several(slotCount, i -> slot());
        for (int i = any.below(4); i > 0; i--) {
            skins.add(skin());
        }
        Origin origin = new Origin(any.name(), any.name(), any.reals(4 * any.below(2)), any.below(2) * 30);
        return new Rig(
                origin,
                Set.copyOf(any.several(any.below(6), i -> any.oneOf(Behaviour.values()))),
                any.real(),
                bones,
                slots,
                constraints(),
                skins,
                events,
                any.several(1 + any.below(3), i -> animation()));
    }

    Atlas atlas() {
        List<Page> pages = any.several(
                1 + any.below(3),
                i -> new Page(
                        "page" + i + ".png",
                        1 + any.below(4096),
                        1 + any.below(4096),
                        any.oneOf(AlphaMode.values()),
                        new Page.Sampling(
                                any.oneOf(Page.Filter.values()),
                                any.oneOf(Page.Filter.values()),
                                any.flag(),
                                any.flag()),
                        any.real()));
        List<Region> regions = any.several(
                any.below(8),
                i -> new Region(
                        any.name(),
                        any.below(pages.size()),
                        any.anyInt(),
                        any.below(999),
                        any.below(999),
                        any.below(999),
                        90 * any.below(4),
                        new Region.Trim(any.below(9), any.anyInt(), any.below(999), any.below(999)),
                        any.below(9) - 1,
                        any.flag() ? null : new Region.NinePatch(insets(), any.flag() ? null : insets()),
                        any.flag() ? null : new Region.Pivot(any.real(), any.real())));
        return new Atlas(
                pages,
                regions,
                any.several(any.below(3), i -> new FrameList(any.name(), any.several(i, j -> any.name()), any.real())));
    }

    private Region.Insets insets() {
        return new Region.Insets(any.below(30) - 1, any.below(30), any.anyInt(), any.below(30));
    }

    private Event event(String name) {
        return new Event(
                name, any.anyInt(), any.real(), any.name(), any.flag() ? null : any.name(), any.real(), any.real());
    }

    private Bone bone(int index) {
        Bone.Local setup =
                new Bone.Local(any.real(), any.real(), any.real(), any.real(), any.real(), any.real(), any.real());
        return new Bone(
                any.name(), any.below(index + 1) - 1, any.real(), setup, any.oneOf(Inherit.values()), any.flag());
    }

    private Slot slot() {
        return new Slot(
                any.name(),
                any.below(boneCount),
                any.color(),
                any.flag() ? null : any.color(),
                any.flag() ? null : any.name(),
                any.oneOf(Blend.values()));
    }

    /** One of each kind, in the order that {@link #values} relies on. */
    private List<Constraint> constraints() {
        Ints bones = any.indexes(any.below(4), boneCount);
        Constraint.ScaleYMode mode = any.oneOf(Constraint.ScaleYMode.values());
        List<Constraint.Mapping.From> properties = any.several(
                any.below(3),
                i -> new Constraint.Mapping.From(
                        part(),
                        any.real(),
                        any.several(
                                any.below(3),
                                j -> new Constraint.Mapping.To(part(), any.real(), any.real(), any.real()))));
        Constraint.Slider.Driver driver =
                new Constraint.Slider.Driver(1, part(), any.flag(), any.real(), 2, any.real());
        return List.of(
                new Constraint.Ik(any.name(), any.flag(), Ints.of(0), 1, any.real(), any.real(), ikFlags(), mode),
                new Constraint.Transform(any.name(), any.flag(), bones, 1, any.flag(), any.flag(), six(), six()),
                new Constraint.Mapping(
                        "map",
                        false,
                        bones,
                        0,
                        any.flag(),
                        any.flag(),
                        any.flag(),
                        any.flag(),
                        six(),
                        six(),
                        properties),
                new Constraint.FollowPath(
                        any.name(),
                        any.flag(),
                        bones,
                        any.below(slotCount),
                        any.oneOf(Constraint.FollowPath.PositionMode.values()),
                        any.oneOf(Constraint.FollowPath.SpacingMode.values()),
                        any.oneOf(Constraint.FollowPath.RotateMode.values()),
                        any.real(),
                        any.real(),
                        any.real(),
                        any.real(),
                        any.real(),
                        any.real()),
                new Constraint.Physics(
                        "spring", true, 1, any.real(), 2, 3, 4, 5, mode, 6, 60, any.reals(7), any.below(128)),
                new Constraint.Slider(
                        "dial", false, 0, any.real(), any.flag(), any.flag(), 7, any.flag() ? null : driver));
    }

    private Constraint.Part part() {
        return any.oneOf(Constraint.Part.values());
    }

    private Floats six() {
        return any.reals(6);
    }

    private Constraint.IkFlags ikFlags() {
        return new Constraint.IkFlags(any.flag(), any.flag(), any.flag());
    }

    private Skin skin() {
        List<Skin.Entry> entries = any.several(any.below(9), index -> {
            String key = "key" + index;
            Attachment attachment = attachment(any.flag() ? key : any.name() + key);
            if (attachment instanceof Attachment.Mesh mesh) {
                meshes.add(mesh);
                meshRefs.add(new AttachmentRef(skins.size(), index));
            }
            return new Skin.Entry(any.below(slotCount), key, attachment);
        });
        return new Skin(any.name(), entries, any.indexes(any.below(4), boneCount), any.indexes(any.below(3), 6));
    }

    private Attachment attachment(String name) {
        Picture.Sequence sequence = new Picture.Sequence(1 + any.below(20), any.anyInt(), any.below(4), any.below(30));
        Picture picture = new Picture(any.flag() ? name : any.name(), any.color(), any.flag() ? null : sequence);
        int knots = any.below(4);
        return switch (any.below(meshes.isEmpty() ? 8 : 10)) {
            case 0 -> new Attachment.Quad(name, picture, any.real(), any.real(), 0, any.real(), 1, any.real(), 4);
            case 1 -> new Attachment.Quad(name, picture, 1, 2, 3, 4, 5, 6, 7);
            case 2 -> new Attachment.BoundingBox(name, vertices(any.below(6)));
            case 3 -> new Attachment.Spline(name, vertices(3 * knots), any.reals(knots), any.flag(), any.flag());
            case 4 -> new Attachment.Point(name, any.real(), any.real(), any.real());
            case 5 -> new Attachment.Clipping(name, vertices(4), any.below(slotCount + 1) - 1, any.flag(), any.flag());
            case 6, 7 -> mesh(name, picture);
            case 8 -> new Attachment.LinkedMesh(name, picture, any.oneOf(meshRefs), any.flag());
            default -> {
                Attachment.Mesh like = any.oneOf(meshes);
                Vertices vertices =
                        any.flag() ? like.vertices() : vertices(like.vertices().count());
                yield new Attachment.Mesh(name, picture, vertices, like.uvs(), like.triangles(), like.hull());
            }
        };
    }

    private Attachment mesh(String name, Picture picture) {
        int count = 1 + any.below(24);
        Ints triangles = any.indexes(3 * any.below(30), count);
        return new Attachment.Mesh(
                name, picture, vertices(count), any.reals(2 * count), triangles, any.below(count + 1));
    }

    private Vertices vertices(int count) {
        if (any.flag()) {
            return Vertices.plain(any.reals(2 * count));
        }
        Ints counts = any.indexes(count, 4);
        int total = counts.stream().sum();
        return new Vertices(any.reals(2 * total), counts, any.indexes(total, boneCount), any.reals(total));
    }

    private Animation animation() {
        return new Animation(
                any.name(), any.times(1)[0], 24 * any.below(2), any.several(any.below(16), i -> timeline()));
    }

    private Timeline timeline() {
        float[] times = any.times(1 + any.below(8));
        int count = times.length;
        int kind = any.below(meshes.isEmpty() ? 12 : 14);
        int mesh = kind < 12 ? 0 : any.below(meshes.size());
        return switch (kind) {
            case 0 -> new Timeline.IkValues(0, keys(times, 2), any.several(count, i -> ikFlags()));
            case 1 ->
                new Timeline.Attachments(
                        any.below(slotCount),
                        any.several(
                                count, i -> new Timeline.AttachmentKey(times[i], any.flag() ? null : "key" + i % 3)));
            case 2 ->
                new Timeline.Inherits(
                        1, any.several(count, i -> new Timeline.InheritKey(times[i], any.oneOf(Inherit.values()))));
            case 3 ->
                new Timeline.DrawOrder(Ints.EMPTY, any.several(count, i -> new Timeline.OrderKey(times[i], order())));
            case 4 ->
                new Timeline.Events(any.several(
                        count, i -> new Timeline.EventKey(times[i], any.flag() ? any.oneOf(events) : event("event0"))));
            case 5 ->
                new Timeline.PhysicsResets(
                        any.flag() ? 4 : Timeline.ALL_PHYSICS, any.several(count, i -> new Timeline.Moment(times[i])));
            case 6, 7 -> earlier.isEmpty() ? values(times) : echo(any.oneOf(earlier));
            case 12 -> deform(mesh, times);
            case 13 ->
                new Timeline.Frames(
                        meshRefs.get(mesh),
                        any.several(
                                count,
                                i -> new Timeline.FrameKey(
                                        times[i], any.oneOf(Timeline.FrameMode.values()), any.below(40), i / 3f)));
            default -> values(times);
        };
    }

    private Ints order() {
        List<Integer> slots = new ArrayList<>(any.several(any.flag() ? 0 : slotCount, i -> i));
        Collections.shuffle(slots, any.random);
        return Ints.of(slots.stream().mapToInt(i -> i).toArray());
    }

    private Timeline values(float[] times) {
        Property property = any.oneOf(Property.values());
        int target =
                switch (property.target()) {
                    case BONE -> any.below(boneCount);
                    case SLOT -> any.below(slotCount);
                    case CONSTRAINT ->
                        List.of("IK", "TRANSFORM", "MAPPING", "PATH", "PHYSICS", "SLIDER")
                                .indexOf(property.name().split("_")[0]);
                };
        earlier.add(new Timeline.Values(property, target, keys(times, property.channels())));
        return earlier.get(earlier.size() - 1);
    }

    /** A copy, perhaps on another target and perhaps with its first channel negated. */
    private Timeline echo(Timeline.Values source) {
        boolean mirror = any.flag();
        List<Key> keys = source.keys().stream()
                .map(key -> !mirror
                        ? key
                        : new Key(
                                key.seconds(),
                                negated(key.values(), 0),
                                key.toNext() instanceof Curve.Bezier bezier
                                        ? new Curve.Bezier(negated(bezier.handles(), 1, 3))
                                        : key.toNext()))
                .toList();
        boolean onBone = source.property().target() == Property.Target.BONE;
        return new Timeline.Values(source.property(), onBone ? any.below(2) : source.target(), keys);
    }

    private static Floats negated(Floats values, int... places) {
        float[] result = values.toArray();
        Arrays.stream(places).forEach(place -> result[place] = 0 - result[place]);
        return Floats.of(result);
    }

    private Timeline deform(int mesh, float[] times) {
        int size = meshes.get(mesh).vertices().positions().size();
        List<Floats> shapes = List.of(Floats.EMPTY, any.reals(size), any.reals(size), any.reals(size));
        return new Timeline.Deform(
                meshRefs.get(mesh),
                any.several(
                        times.length,
                        i -> new Key(times[i], any.oneOf(shapes), curve(times, i, Floats.of(0), Floats.of(1)))));
    }

    private List<Key> keys(float[] times, int channels) {
        float[] all = any.reals(times.length * channels).toArray();
        List<Floats> values =
                any.several(times.length, i -> Floats.of(Arrays.copyOfRange(all, i * channels, (i + 1) * channels)));
        return any.several(times.length, i -> {
            Floats next = values.get(Math.min(i + 1, times.length - 1));
            return new Key(times[i], values.get(i), curve(times, i, values.get(i), next));
        });
    }

    private Curve curve(float[] times, int key, Floats from, Floats to) {
        int sort = any.below(4);
        float[] handles = any.reals(4 * from.size()).toArray();
        float[] fractions = {0.25f, any.below(3) / 10f, 0.625f, 1};
        for (int i = 0; sort == 3 && i < handles.length; i++) {
            handles[i] = i % 2 == 0
                    ? Curve.Bezier.fromFraction(
                            fractions[i % 4], times[key], times[Math.min(key + 1, times.length - 1)])
                    : Curve.Bezier.fromFraction(fractions[i % 4], from.get(i / 4), to.get(i / 4));
        }
        return sort == 0 ? Curve.LINEAR : sort == 1 ? Curve.STEPPED : new Curve.Bezier(Floats.of(handles));
    }
}
