package dev.kiln.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RigIntegrityTest {
    private static final Path FILE = Path.of("rig.json");
    private static final AttachmentRef MESH = new AttachmentRef(0, 0);
    private static final Vertices TRIANGLE = Vertices.plain(Floats.of(0, 0, 1, 0, 0, 1));
    private static final Floats UVS = Floats.of(0, 0, 1, 0, 0, 1);
    private static final Floats SIX = Floats.of(1, 1, 1, 1, 1, 1);
    private static final Constraint.IkFlags FLAGS = new Constraint.IkFlags(true, false, false);

    private final List<Bone> bones = new ArrayList<>(
            List.of(new Bone("root", -1, Bone.Local.IDENTITY), new Bone("arm", 0, Bone.Local.IDENTITY)));
    private final List<Slot> slots =
            new ArrayList<>(List.of(new Slot("a", 0, "mesh"), new Slot("b", 1, null), new Slot("c", 1, null)));
    private final List<Constraint> constraints = new ArrayList<>(List.of(ik(Ints.of(1), 0)));
    private final List<Skin.Entry> entries =
            new ArrayList<>(List.of(new Skin.Entry(0, "mesh", mesh(TRIANGLE, UVS, Ints.of(0, 1, 2)))));
    private final List<Timeline> timelines = new ArrayList<>();
    private final Places places = new Places(FILE);

    @Test
    void acceptsASoundRig() {
        attach(link(0));
        attach(link(1));
        timelines.add(rotate(1, key(0, 1), key(0, 2), key(1, 3)));
        timelines.add(new Timeline.Deform(new AttachmentRef(0, 2), List.of(key(0), key(1, 1, 2, 3, 4, 5, 6))));
        timelines.add(order(Ints.of(0, 2), 2, 0));
        timelines.add(new Timeline.Values(Property.PHYSICS_WIND, Timeline.ALL_PHYSICS, List.of(key(0, 1))));
        assertThat(faults()).isEmpty();
    }

    static Stream<Arguments> brokenRigs() {
        Vertices onMissingBone = new Vertices(Floats.of(0, 0), Ints.of(1), Ints.of(7), Floats.of(1));
        Vertices shortOfWeights = new Vertices(Floats.of(0, 0, 0, 0), Ints.of(2), Ints.of(0, 1), Floats.of(1));
        Key halfCurve = new Key(0, Floats.of(0, 0), new Curve.Bezier(Floats.of(0, 0, 1, 1)));
        return Stream.of(
                broken(Rule.HIERARCHY_INVALID, t -> t.bones.set(0, new Bone("root", 1, Bone.Local.IDENTITY))),
                broken(Rule.REFERENCE_MISSING, t -> t.bones.add(new Bone("x", -2, Bone.Local.IDENTITY))),
                broken(Rule.REFERENCE_MISSING, t -> t.slots.add(new Slot("x", 2, null))),
                broken(Rule.VALUE_NOT_FINITE, t -> t.attach(new Attachment.Point("p", Float.NaN, 0, 0))),
                broken(Rule.CONSTRAINT_INVALID, t -> t.constraints.add(ik(Ints.EMPTY, 0))),
                broken(Rule.REFERENCE_MISSING, t -> t.constraints.add(ik(Ints.of(1), 5))),
                broken(Rule.CONSTRAINT_INVALID, t -> t.constraints.add(physics(0))),
                broken(Rule.CONSTRAINT_INVALID, t -> t.constraints.add(physics(1_000_000))),
                broken(
                        Rule.CONSTRAINT_INVALID,
                        t -> t.constraints.add(
                                new Constraint.Transform("t", false, Ints.of(1), 0, false, false, SIX, Floats.EMPTY))),
                broken(
                        Rule.REFERENCE_MISSING,
                        t -> t.constraints.add(new Constraint.Slider("s", false, 1, 1, false, false, 0, null))),
                broken(Rule.NAME_DUPLICATE, t -> t.entries.add(t.entries.get(0))),
                broken(Rule.MESH_INVALID, t -> t.attach(mesh(TRIANGLE, UVS, Ints.of(0, 1, 3)))),
                broken(Rule.MESH_INVALID, t -> t.attach(mesh(TRIANGLE, UVS, Ints.of(0, 1)))),
                broken(Rule.MESH_INVALID, t -> t.attach(mesh(TRIANGLE, Floats.EMPTY, Ints.EMPTY))),
                broken(Rule.MESH_INVALID, t -> t.attach(new Attachment.BoundingBox("b", onMissingBone))),
                broken(Rule.MESH_INVALID, t -> t.attach(new Attachment.BoundingBox("b", shortOfWeights))),
                broken(Rule.MESH_INVALID, t -> t.attach(new Attachment.Spline("s", TRIANGLE, SIX, true, true))),
                broken(Rule.REFERENCE_MISSING, t -> t.attach(new Attachment.Clipping("c", TRIANGLE, 3, true, true))),
                broken(Rule.REFERENCE_MISSING, t -> t.attach(link(9))),
                broken(Rule.HIERARCHY_INVALID, t -> t.attach(link(1))),
                broken(Rule.KEY_TIME_INVALID, t -> t.timelines.add(rotate(0, key(1, 0), key(0.5f, 0)))),
                broken(Rule.KEY_TIME_INVALID, t -> t.timelines.add(rotate(0, key(-1, 0)))),
                broken(Rule.LIMIT_EXCEEDED, t -> t.timelines.add(rotate(0, key(1e9f, 0)))),
                broken(Rule.VALUE_NOT_FINITE, t -> t.timelines.add(rotate(0, key(Float.NaN, 0)))),
                broken(Rule.MALFORMED_FILE, t -> t.timelines.add(rotate(0))),
                broken(Rule.MALFORMED_FILE, t -> t.timelines.add(rotate(0, key(0, 1, 2)))),
                broken(Rule.REFERENCE_MISSING, t -> t.timelines.add(rotate(2, key(0, 1)))),
                broken(Rule.CURVE_INVALID, t -> t.timelines.add(values(Property.SCALE, 0, halfCurve, key(1, 1, 1)))),
                broken(Rule.REFERENCE_MISSING, t -> t.timelines.add(values(Property.PATH_SPACING, 0, key(0, 1)))),
                broken(Rule.DEFORM_OUT_OF_RANGE, t -> t.timelines.add(new Timeline.Deform(MESH, List.of(key(0, 1))))),
                broken(Rule.DRAW_ORDER_INVALID, t -> t.timelines.add(order(Ints.EMPTY, 0, 0, 1))),
                broken(Rule.DRAW_ORDER_INVALID, t -> t.timelines.add(order(Ints.EMPTY, 0, 1))),
                broken(Rule.DRAW_ORDER_INVALID, t -> t.timelines.add(order(Ints.of(0, 2), 1, 0))),
                broken(
                        Rule.REFERENCE_MISSING,
                        t -> t.timelines.add(new Timeline.Events(List.of(new Timeline.EventKey(0, new Event("e")))))));
    }

    @ParameterizedTest
    @MethodSource("brokenRigs")
    void reportsOneFaultForOneDamage(Rule rule, Consumer<RigIntegrityTest> damage) {
        damage.accept(this);
        assertThat(faults()).extracting(Diagnostic::rule).containsExactly(rule);
    }

    @Test
    void namesAndLocatesEveryIndependentFault() {
        slots.add(places.put(new Slot("hat", 9, null), Location.atLine(FILE, 4)));
        timelines.add(places.put(rotate(1, key(1, 0), key(0.5f, 0)), Location.atLine(FILE, 20)));
        assertThat(faults())
                .extracting(fault -> fault.where() + " " + fault.problem())
                .containsExactly(
                        "rig.json:4 slot \"hat\" refers to bone 9, but there are only 2",
                        "rig.json:20 the rotate timeline of bone \"arm\" in animation \"walk\" has a key at 0.5 s"
                                + " after one at 1 s");
    }

    @Test
    void doesNotFollowACycleOfLinksToCheckADeform() {
        attach(link(1));
        timelines.add(new Timeline.Deform(new AttachmentRef(0, 1), List.of(key(0, 1))));
        assertThat(faults()).extracting(Diagnostic::rule).containsExactly(Rule.HIERARCHY_INVALID);
    }

    private List<Diagnostic> faults() {
        Rig rig = new Rig(
                new Origin("test", ""),
                Set.of(),
                100,
                bones,
                slots,
                constraints,
                List.of(new Skin(Skin.DEFAULT, entries)),
                List.of(),
                List.of(Animation.endingAtLastKey("walk", timelines)));
        Diagnostics diagnostics = new Diagnostics();
        assertThat(RigIntegrity.check(rig, places, diagnostics)).isEqualTo(!diagnostics.hasErrors());
        return diagnostics.list();
    }

    private void attach(Attachment attachment) {
        entries.add(new Skin.Entry(0, "key" + entries.size(), attachment));
    }

    private static Arguments broken(Rule rule, Consumer<RigIntegrityTest> damage) {
        return Arguments.of(rule, damage);
    }

    private static Attachment mesh(Vertices vertices, Floats uvs, Ints triangles) {
        return new Attachment.Mesh("mesh", new Picture("mesh"), vertices, uvs, triangles, 0);
    }

    private static Attachment link(int entry) {
        return new Attachment.LinkedMesh("link", new Picture("link"), new AttachmentRef(0, entry), true);
    }

    private static Constraint ik(Ints bones, int target) {
        return new Constraint.Ik("ik", false, bones, target, 1, 0, FLAGS, Constraint.ScaleYMode.NONE);
    }

    private static Constraint physics(int fps) {
        Floats settings = Floats.of(1, 1, 1, 1, 1, 1, 1);
        return new Constraint.Physics("p", false, 1, 1, 1, 0, 0, 0, Constraint.ScaleYMode.NONE, 1, fps, settings, 0);
    }

    private static Key key(float seconds, float... values) {
        return new Key(seconds, Floats.of(values), Curve.LINEAR);
    }

    private static Timeline values(Property property, int target, Key... keys) {
        return new Timeline.Values(property, target, List.of(keys));
    }

    private static Timeline rotate(int bone, Key... keys) {
        return values(Property.ROTATE, bone, keys);
    }

    private static Timeline order(Ints folder, int... slots) {
        return new Timeline.DrawOrder(folder, List.of(new Timeline.OrderKey(0, Ints.of(slots))));
    }
}
