package dev.kiln.spine.bake;

import dev.kiln.Internal;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigEdits;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Keys what sliders and draw order folders do to slots: their colours, their meshes' shapes and their order. */
@Internal
public final class SlotBaker {
    /** A tenth of one level of 255. */
    private static final double COLOR_PRECISION = 4e-4;

    /** The share of the tolerance by which samples may miss. */
    private static final double PRECISION = 0.02;

    private final Rig source;
    private final CompiledRig probe;
    private final double tolerance;
    private final BakeLog log;
    private final List<Slot> slots;
    private final List<List<Timeline>> timelines = new ArrayList<>();
    private final Map<AttachmentRef, Attachment> reshaped = new HashMap<>();

    private SlotBaker(Rig source, double tolerance, BakeLog log) {
        this.source = source;
        this.tolerance = tolerance;
        this.log = log;
        probe = probe(source);
        slots = new ArrayList<>(source.slots());
        source.animations().forEach(animation -> timelines.add(new ArrayList<>(animation.timelines())));
    }

    /** The rig as it is once its sliders are gone. It still has them, for the bones' sake. */
    public static Rig bake(Rig rig, double tolerance, BakeLog log) {
        SlotBaker baker = new SlotBaker(rig, tolerance, log);
        List<Timeline> driven = drivenBySliders(rig);
        driven.stream()
                .flatMap(it -> it instanceof Timeline.Values values
                                && values.property().target() == Property.Target.SLOT
                        ? Stream.of(values.target())
                        : Stream.empty())
                .distinct()
                .forEach(baker::bakeColor);
        driven.stream()
                .flatMap(it -> it instanceof Timeline.Deform deform ? Stream.of(deform.attachment()) : Stream.empty())
                .distinct()
                .forEach(baker::bakeDeform);
        baker.bakeOrder(driven.stream().anyMatch(Timeline.DrawOrder.class::isInstance));
        List<Animation> animations = IntStream.range(0, baker.timelines.size())
                .mapToObj(i -> rig.animations().get(i).withTimelines(baker.timelines.get(i)))
                .toList();
        return RigEdits.withAttachments(rig.withSlots(baker.slots), baker.reshaped::getOrDefault)
                .withAnimations(animations);
    }

    static List<Timeline> drivenBySliders(Rig rig) {
        return rig.constraints().stream()
                .flatMap(it -> it instanceof Constraint.Slider slider
                        ? rig.animations().get(slider.animation()).timelines().stream()
                        : Stream.empty())
                .toList();
    }

    /** A rig whose poses tell the state of every slot: all bones are active, and no attachment has a tint. */
    static CompiledRig probe(Rig rig) {
        boolean sliders = !drivenBySliders(rig).isEmpty();
        Rig plain = ConstraintEdits.without(rig, it -> !sliders || it instanceof Constraint.Physics);
        List<Bone> bones = rig.bones().stream()
                .map(it -> new Bone(it.name(), it.parent(), it.length(), it.setup(), it.inherit(), false))
                .toList();
        return CompiledRig.of(RigEdits.withAttachments(
                plain.withBones(bones),
                (ref, attachment) -> attachment instanceof Attachment.Textured it
                        ? withPicture(
                                it,
                                new Picture(
                                        it.picture().path(),
                                        Color.WHITE,
                                        it.picture().sequence()))
                        : attachment));
    }

    static Attachment withPicture(Attachment.Textured attachment, Picture picture) {
        if (attachment instanceof Attachment.Quad it) {
            return new Attachment.Quad(
                    it.name(),
                    picture,
                    it.x(),
                    it.y(),
                    it.rotation(),
                    it.scaleX(),
                    it.scaleY(),
                    it.width(),
                    it.height());
        } else if (attachment instanceof Attachment.Mesh it) {
            return new Attachment.Mesh(it.name(), picture, it.vertices(), it.uvs(), it.triangles(), it.hull());
        }
        Attachment.LinkedMesh it = (Attachment.LinkedMesh) attachment;
        return new Attachment.LinkedMesh(it.name(), picture, it.source(), it.inheritsTimelines());
    }

    /** Wearing the given skin; or if sliders need a skin and that one has none, the first that has. */
    private Sampler sampler(List<Skin> skins) {
        List<Skin> worn = new ArrayList<>();
        probe.rig().skins().stream()
                .filter(skin -> skin.constraints().stream()
                        .anyMatch(i -> probe.rig().constraints().get(i) instanceof Constraint.Slider))
                .limit(skins.stream().allMatch(skin -> skin.constraints().isEmpty()) ? 1 : 0)
                .forEach(worn::add);
        worn.addAll(skins);
        return new Sampler(probe, worn);
    }

    private void bakeColor(int index) {
        Slot slot = slots.get(index);
        Property property = slot.dark() == null ? Property.RGBA : Property.RGBA2;
        BiFunction<Pose, double[], double[]> read = (pose, before) -> {
            float[] tint = new float[Property.RGBA2.channels()];
            pose.tint(index, tint);
            return IntStream.range(0, property.channels())
                    .mapToDouble(c -> tint[c])
                    .toArray();
        };
        double[] setup = read.apply(new Sampler(probe, List.of()).at(null, 0), new double[0]);
        Floats it = AdaptiveSampler.toFloats(setup);
        Color dark = slot.dark() == null ? null : new Color(it.get(4), it.get(5), it.get(6), 1);
        Color light = new Color(it.get(0), it.get(1), it.get(2), it.get(3));
        slots.set(index, new Slot(slot.name(), slot.bone(), light, dark, slot.attachment(), slot.blend()));
        for (int i = 0; i < timelines.size(); i++) {
            List<Timeline> own = timelines.get(i);
            own.removeAll(PropertyTimelines.ofSlot(slot, index, own).timelines());
            List<AdaptiveSampler.Sample> samples = samplesOf(sampler(List.of()), i, read, setup, COLOR_PRECISION);
            if (!samples.isEmpty()) {
                own.add(log.sampled(new Timeline.Values(
                        property, index, AdaptiveSampler.keys(samples, AdaptiveSampler::toFloats))));
            }
        }
        log.addSlot(index);
    }

    /** What the sliders do to the setup pose goes into the mesh itself. */
    private void bakeDeform(AttachmentRef ref) {
        Skin.Entry entry = source.entry(ref);
        Vertices vertices = Objects.requireNonNull(source.verticesOf(entry.attachment()));
        double[] none = new double[vertices.positions().size()];
        Sampler sampler = sampler(List.of(probe.rig().skins().get(ref.skin())));
        BiFunction<Pose, double[], double[]> read = (pose, before) -> {
            boolean shown = ref.equals(pose.attachmentRef(entry.slot()))
                    || pose.attachment(entry.slot()) instanceof Attachment.LinkedMesh link
                            && link.inheritsTimelines()
                            && link.source().equals(ref);
            Floats offsets = pose.deform(entry.slot());
            return !shown
                    ? before
                    : offsets.isEmpty()
                            ? none
                            : IntStream.range(0, none.length)
                                    .mapToDouble(offsets::get)
                                    .toArray();
        };
        double[] setup = entry.attachment() instanceof Attachment.Mesh ? read.apply(sampler.at(null, 0), none) : none;
        if (entry.attachment() instanceof Attachment.Mesh it) {
            Floats moved = AdaptiveSampler.toFloats(IntStream.range(0, none.length)
                    .mapToDouble(i -> vertices.positions().get(i) + setup[i])
                    .toArray());
            Vertices shaped = new Vertices(moved, vertices.influenceCounts(), vertices.bones(), vertices.weights());
            reshaped.put(
                    ref, new Attachment.Mesh(it.name(), it.picture(), shaped, it.uvs(), it.triangles(), it.hull()));
        }
        for (int i = 0; i < timelines.size(); i++) {
            timelines
                    .get(i)
                    .removeIf(it -> it instanceof Timeline.Deform deform
                            && deform.attachment().equals(ref));
            List<Key> keys = AdaptiveSampler.keys(
                    samplesOf(sampler, i, read, setup, PRECISION * tolerance),
                    values -> AdaptiveSampler.toFloats(IntStream.range(0, none.length)
                            .mapToDouble(c -> values[c] - setup[c])
                            .toArray()));
            if (!keys.isEmpty()) {
                timelines.get(i).add(log.sampled(new Timeline.Deform(ref, keys)));
            }
        }
        log.addSlot(entry.slot());
    }

    /** No samples if the numbers never leave the setup pose's. */
    private List<AdaptiveSampler.Sample> samplesOf(
            Sampler sampler, int index, BiFunction<Pose, double[], double[]> read, double[] setup, double precision) {
        Animation animation = probe.rig().animations().get(index);
        AdaptiveSampler.Signal signal = new AdaptiveSampler.Signal() {
            @Override
            public double[] at(float seconds, double[] before) {
                return read.apply(sampler.at(animation, seconds), before);
            }

            @Override
            public double precision(int channel, float seconds) {
                return precision;
            }
        };
        SampleGrid grid = SampleGrid.of(animation, false);
        log.checkSize(grid.times.length, (long) grid.times.length * setup.length * (Double.BYTES + Float.BYTES));
        List<AdaptiveSampler.Sample> samples = AdaptiveSampler.of(grid, signal, setup);
        return samples.stream().allMatch(it -> Arrays.equals(it.values(), setup)) ? List.of() : samples;
    }

    private void bakeOrder(boolean slidersReorder) {
        Sampler sampler = sampler(List.of());
        Ints setup = Ints.of(IntStream.range(0, slots.size()).toArray());
        for (int i = 0; i < timelines.size(); i++) {
            List<Timeline> own = timelines.get(i);
            if (slidersReorder
                    || own.stream()
                            .anyMatch(it -> it instanceof Timeline.DrawOrder order
                                    && !order.folder().isEmpty())) {
                Animation animation = probe.rig().animations().get(i);
                List<Timeline.OrderKey> keys = new ArrayList<>();
                SampleGrid.of(animation, false)
                        .changes(time -> Ints.of(setup.stream()
                                .map(sampler.at(animation, time)::slotAt)
                                .toArray()))
                        .forEach((time, order) ->
                                keys.add(new Timeline.OrderKey(time, order.equals(setup) ? Ints.EMPTY : order)));
                own.removeIf(Timeline.DrawOrder.class::isInstance);
                if (keys.stream().anyMatch(key -> !key.slots().isEmpty())) {
                    own.add(new Timeline.DrawOrder(Ints.EMPTY, keys));
                }
            }
        }
    }
}
