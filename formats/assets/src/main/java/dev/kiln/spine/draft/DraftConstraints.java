package dev.kiln.spine.draft;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Ints;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The constraints of a file, which numbers them by kind, put into the one order in which they run. */
@Internal
public final class DraftConstraints {
    /** In units a second. */
    public static final float DEFAULT_PHYSICS_LIMIT = 5000;

    private final SpineVersion version;
    private final List<Bone> bones;
    private final Diagnostics diagnostics;
    private final Places places;
    private final List<Declared> declared = new ArrayList<>();
    private final List<Constraint> running = new ArrayList<>();
    private final Map<ConstraintKind, List<Integer>> indicesByKind = new EnumMap<>(ConstraintKind.class);
    private final BitSet neverRun = new BitSet();
    private final BitSet ikBones = new BitSet();

    private record Declared(ConstraintKind kind, int order, Constraint constraint, Location where) {}

    DraftConstraints(SpineVersion version, List<Bone> bones, Diagnostics diagnostics, Places places) {
        this.version = version;
        this.bones = bones;
        this.diagnostics = diagnostics;
        this.places = places;
    }

    public int count() {
        return declared.size();
    }

    public void add(ConstraintKind kind, int order, Constraint constraint, Location where) {
        Limit.COUNT.check(declared.size() + 1L, where);
        declared.add(new Declared(kind, order, constraint, where));
        if (constraint instanceof Constraint.Ik ik) {
            ik.bones().stream().filter(bone -> bone >= 0).forEach(ikBones::set);
        }
    }

    boolean hasIkOn(int bone) {
        return bone >= 0 && ikBones.get(bone);
    }

    /**
     * Call once all are added. Spine runs, for each order from 0 to the count, only the first constraint that has it.
     * The others are kept as skin constraints that no skin lists, so that they never run here either.
     */
    public void sort() {
        if (!version.has(VersionTrait.CONSTRAINT_ORDER)) {
            int[] orders = EarlyOrder.of(
                    version, bones, declared.stream().map(Declared::constraint).toList());
            for (int i = 0; i < orders.length; i++) {
                Declared one = declared.get(i);
                declared.set(i, new Declared(one.kind(), orders[i], one.constraint(), one.where()));
            }
        }
        int[] sorted = IntStream.range(0, declared.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> declared.get(i).order()))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] indices = new int[sorted.length];
        for (int index = 0; index < sorted.length; index++) {
            Declared one = declared.get(sorted[index]);
            indices[sorted[index]] = index;
            boolean repeated = index > 0 && declared.get(sorted[index - 1]).order() == one.order();
            Constraint constraint = one.constraint();
            if (repeated || one.order() < 0 || one.order() >= sorted.length) {
                warnNeverRuns(one, repeated);
                neverRun.set(index);
                constraint = skinRequired(constraint);
            }
            running.add(places.put(constraint, one.where()));
        }
        for (int i = 0; i < indices.length; i++) {
            indicesByKind
                    .computeIfAbsent(declared.get(i).kind(), kind -> new ArrayList<>())
                    .add(indices[i]);
        }
    }

    private void warnNeverRuns(Declared one, boolean repeated) {
        if (!version.has(VersionTrait.CONSTRAINT_ORDER)) {
            diagnostics.warn(
                    Rule.CONSTRAINT_INVALID,
                    one.where(),
                    "constraint \"" + one.constraint().name() + "\" never runs: Spine " + version
                            + " takes only the first IK constraint that ends on a bone",
                    "Remove one of them.");
            return;
        }
        diagnostics.warn(
                Rule.CONSTRAINT_INVALID,
                one.where(),
                "constraint \"" + one.constraint().name() + "\" never runs: its order, " + one.order() + ", is "
                        + (repeated ? "that of another constraint" : "out of range"),
                "Number the constraints from 0 to " + (declared.size() - 1) + ".");
    }

    public static Constraint skinRequired(Constraint constraint) {
        if (constraint instanceof Constraint.Ik c) {
            return new Constraint.Ik(
                    c.name(), true, c.bones(), c.target(), c.mix(), c.softness(), c.flags(), c.scaleY());
        }
        if (constraint instanceof Constraint.Transform c) {
            return new Constraint.Transform(
                    c.name(), true, c.bones(), c.source(), c.local(), c.relative(), c.offsets(), c.mixes());
        }
        if (constraint instanceof Constraint.FollowPath c) {
            return new Constraint.FollowPath(
                    c.name(),
                    true,
                    c.bones(),
                    c.slot(),
                    c.positionMode(),
                    c.spacingMode(),
                    c.rotateMode(),
                    c.rotation(),
                    c.position(),
                    c.spacing(),
                    c.mixRotate(),
                    c.mixX(),
                    c.mixY());
        }
        if (constraint instanceof Constraint.Physics c) {
            return new Constraint.Physics(
                    c.name(),
                    true,
                    c.bone(),
                    c.x(),
                    c.y(),
                    c.rotate(),
                    c.scaleX(),
                    c.shearX(),
                    c.scaleY(),
                    c.limit(),
                    c.fps(),
                    c.settings(),
                    c.globalSettings());
        }
        // Mappings and sliders exist only where the list is the order.
        return constraint;
    }

    /** For each constraint of a kind, in file order, its index in the rig. */
    public List<Integer> indicesOf(ConstraintKind kind) {
        return indicesByKind.getOrDefault(kind, List.of());
    }

    /** Those of the constraints listed by a skin that it can turn on, in running order. */
    public Ints enabledBy(IntStream listed) {
        return Ints.of(listed.filter(index -> index >= 0 && !neverRun.get(index))
                .sorted()
                .toArray());
    }

    public List<Constraint> inRunningOrder() {
        return running;
    }

    public void replace(int index, Constraint constraint) {
        running.set(index, places.put(constraint, places.of(running.get(index))));
    }
}
