package dev.kiln.laya.sk.write;

import dev.kiln.laya.keys.KeyFitter;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkDeform;
import dev.kiln.laya.sk.SkFile.SkDeformKey;
import dev.kiln.laya.sk.SkFile.SkKey;
import dev.kiln.laya.sk.SkFile.SkNode;
import dev.kiln.laya.sk.SkFile.SkOrder;
import dev.kiln.laya.sk.read.SkPlayer;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a baked animation into the keys of a {@code .sk}, dropping those that straight lines can stand in for.
 *
 * <p>A vertex at distance r from its bone moves by at most √2 times the errors in position, in r · scale, in r · scale
 * · the two angles, and in scale · deform. Each of those four terms gets a sixth of the tolerance.
 */
final class SkKeyer {
    private static final int SHARES = 6;
    private static final double ALPHA_TOLERANCE = 0.001;
    /** In milliseconds. Keys start this early, so that rounding never leaves a frame in the key before. */
    private static final double HEAD_START = 1e-6;

    private static final Floats BONE_METHODS = Floats.of(new float[SkFile.BONE_CHANNELS]);
    private static final Floats SLOT_METHODS = Floats.of(SkKey.HELD, 0, 0, 0, 0, 0);

    private final SkBakeContext bake;
    private final BakedClip baked;
    private final double share;
    private final double largestScale;
    private final double largestOffset;

    SkKeyer(SkBakeContext bake, BakedClip baked) {
        this.bake = bake;
        this.baked = baked;
        share = bake.tolerance / SHARES;
        largestScale = baked.largestScale();
        largestOffset = baked.deforms.values().stream()
                .flatMap(frames -> frames.values().stream())
                .flatMapToDouble(it -> IntStream.range(0, it.size()).mapToDouble(i -> Math.abs(it.get(i))))
                .max()
                .orElse(0);
    }

    /** A node that leaves its bone in the setup pose. */
    SkNode restingBone(String name) {
        NavigableSet<Integer> ends = new TreeSet<>(List.of(0, baked.times.length - 1));
        return node(name, BONE_METHODS, ends, frame -> Floats.of(1, 0, 0, 1, 0, 0, 0, 0));
    }

    SkNode bone(SkBoneTable.SkinBone part, SkFile.SkBone bone) {
        LocalTransform setup = bone.setup();
        LocalTransform[] frames = baked.framesOf(part);
        double reach = bake.reach(part.bone()) + Math.sqrt(2) * largestOffset;
        double angle = Math.toDegrees(share / (2 * reach * BakedClip.largestScale(frames)));
        KeyFitter fitter = new KeyFitter(bake.budget, share, share, angle, share / reach, share / reach, angle);
        for (LocalTransform it : frames) {
            fitter.add(it.x(), it.y(), it.rotation(), it.scaleX(), it.scaleY(), it.shearY());
        }
        return node(bone.name(), BONE_METHODS, keyFrames(fitter), frame -> {
            LocalTransform it = frames[frame];
            float turn = (float) (it.rotation() - setup.rotation());
            return Floats.of(
                    (float) (it.scaleX() / setup.scaleX()),
                    turn,
                    turn,
                    (float) (it.scaleY() / setup.scaleY()),
                    (float) (it.x() - setup.x()),
                    (float) (it.y() - setup.y()),
                    0,
                    (float) (it.shearY() - setup.shearY()));
        });
    }

    /** Empty if the slot shows its setup attachment at full alpha throughout. */
    Optional<SkNode> slot(int slot, @Nullable String setup, ToIntFunction<String> nameIndex) {
        @Nullable String[] shown = baked.shown[slot];
        float[] alphas = baked.alphas[slot];
        if (IntStream.range(0, shown.length).allMatch(at -> Objects.equals(shown[at], setup) && alphas[at] == 1)) {
            return Optional.empty();
        }
        KeyFitter fitter = new KeyFitter(bake.budget, ALPHA_TOLERANCE);
        IntStream.range(0, alphas.length).forEach(frame -> fitter.add(alphas[frame]));
        NavigableSet<Integer> frames = keyFrames(fitter);
        IntStream.range(1, shown.length)
                .filter(frame -> !Objects.equals(shown[frame], shown[frame - 1]))
                .forEach(frames::add);
        return Optional.of(node(bake.rig.slots().get(slot).name(), SLOT_METHODS, frames, frame -> {
            String name = shown[frame];
            return Floats.of(name == null ? -1 : nameIndex.applyAsInt(name), alphas[frame], 0, 0, 0, 0);
        }));
    }

    private static NavigableSet<Integer> keyFrames(KeyFitter fitter) {
        return fitter.straightKeys().stream().map(KeyFitter.Knot::frame).collect(Collectors.toCollection(TreeSet::new));
    }

    /** The engine adds the spans up, so each corrects the rounding of those before it. */
    private SkNode node(String name, Floats methods, NavigableSet<Integer> keyFrames, IntFunction<Floats> values) {
        List<Integer> frames = new ArrayList<>(keyFrames);
        if (frames.size() == 1) {
            // The last key is moved to the end, which would leave the start with none.
            frames.add(0);
        }
        List<SkKey> keys = new ArrayList<>();
        double start = 0;
        for (int i = 0; i < frames.size(); i++) {
            float span = i + 1 < frames.size() ? justBefore(baked.times[frames.get(i + 1)] - start) : 0;
            keys.add(new SkKey(span, methods, values.apply(frames.get(i))));
            start += span;
        }
        return new SkNode(name, 0, keys);
    }

    private static float justBefore(double time) {
        double early = time - HEAD_START;
        float rounded = (float) early;
        return Math.max(0, rounded > early ? Math.nextDown(rounded) : rounded);
    }

    /** Laya keeps the last order when an animation loops, so if it has any key it has one at the start. */
    List<SkOrder> orders() {
        List<SkOrder> keys = new ArrayList<>();
        for (int frame = 0; frame < baked.times.length; frame++) {
            if (frame == 0 || !baked.orders.get(frame).equals(baked.orders.get(frame - 1))) {
                keys.add(new SkOrder(justBefore(baked.times[frame]), baked.orders.get(frame)));
            }
        }
        Ints setup = Ints.of(IntStream.range(0, baked.shown.length).toArray());
        return keys.size() == 1 && keys.get(0).slots().equals(setup) ? List.of() : keys;
    }

    /**
     * The engine applies the keys of any skin to a mesh of that name unless its own skin has some. So where one skin's
     * mesh is deformed, every skin that has another mesh of that name gets keys too.
     */
    List<SkDeform> deforms(List<SkFile.SkSkin> skins) {
        List<SkDeform> deforms = new ArrayList<>();
        Set<BakedClip.SkinMesh> done = new HashSet<>();
        for (BakedClip.SkinMesh deformed : baked.deforms.keySet()) {
            if (!done.add(new BakedClip.SkinMesh(0, deformed.slot(), deformed.name()))) {
                continue;
            }
            String slotName = bake.rig.slots().get(deformed.slot()).name();
            List<SkDeform> bySkin = new ArrayList<>();
            for (int skinIndex = 0; skinIndex < skins.size(); skinIndex++) {
                BakedClip.SkinMesh own = new BakedClip.SkinMesh(skinIndex, deformed.slot(), deformed.name());
                SkFile.SkSkin skin = skins.get(skinIndex);
                skin.slots().getOrDefault(slotName, List.of()).stream()
                        .filter(it -> it.name().equals(own.name()) && it.kind() == SkFile.SkAttachment.Kind.MESH)
                        .forEach(
                                mesh -> bySkin.add(new SkDeform(skin.name(), own.slot(), own.name(), keys(own, mesh))));
            }
            boolean alike = bySkin.stream().map(SkDeform::keys).distinct().count() == 1;
            deforms.addAll(alike ? bySkin.subList(0, 1) : bySkin);
        }
        return deforms;
    }

    private List<SkDeformKey> keys(BakedClip.SkinMesh deformed, SkFile.SkAttachment mesh) {
        NavigableMap<Integer, Floats> offsets = baked.deforms.getOrDefault(deformed, new TreeMap<>());
        double[] values = new double[mesh.vertices().positions().size()];
        Arrays.fill(values, share / largestScale);
        KeyFitter fitter = new KeyFitter(bake.budget, values);
        for (int frame = 0; frame < baked.times.length; frame++) {
            Floats offset = offsets.getOrDefault(frame, Floats.EMPTY);
            // A hidden mesh keeps its last values, which needs no key.
            if (frame == 0 || deformed.name().equals(baked.shown[deformed.slot()][frame])) {
                Arrays.setAll(
                        values,
                        i -> (mesh.vertices().isWeighted()
                                        ? 0
                                        : (double) mesh.vertices().positions().get(i))
                                + (i < offset.size() ? offset.get(i) : 0));
            }
            fitter.add(values);
        }
        return fitter.straightKeys().stream()
                .map(knot -> new SkDeformKey(
                        true, justBefore(baked.times[knot.frame()] + SkPlayer.DEFORM_LEAD), knot.values()))
                .toList();
    }
}
