package dev.kiln.rig;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;
import java.util.List;

/**
 * Checks the structure that posing and writing take on trust: indexes, array sizes, key order, finite numbers and
 * {@link Limit}s. One pass over the data, so it is cheap enough for every rig that is opened.
 *
 * <p>These may still occur in a sound rig: a sequence frame past the last, a spline of fewer than two knots, a polygon
 * of fewer than three vertices, a vertex with no influence, a key after the duration, and repeated names.
 */
@Internal
public final class RigIntegrity {
    private RigIntegrity() {}

    /** Adds at most one error for each faulty part. Returns whether there was none. */
    public static boolean check(Rig rig, Places places, Diagnostics diagnostics) {
        IntegrityScope whole = new IntegrityScope(places, diagnostics);
        return diagnostics.succeeds(() -> {
            for (List<?> parts :
                    List.of(rig.bones(), rig.slots(), rig.constraints(), rig.skins(), rig.events(), rig.animations())) {
                Limit.COUNT.check(parts.size(), Location.of(places.file()));
            }
            whole.finite("reference scale", rig.referenceScale());
            whole.finite("bounds", rig.origin().bounds());
            int bounds = rig.origin().bounds().size();
            if (bounds != 0) {
                whole.size(Rule.MALFORMED_FILE, "numbers for its bounds", bounds, 4);
            }
            checkBones(rig, whole);
            checkSlots(rig, whole);
            for (Event event : rig.events()) {
                whole.part("event", event.name(), event).finite(event);
            }
            ConstraintIntegrity.check(rig, whole);
            boolean skinsAreSound = new SkinIntegrity(rig).check(whole);
            new AnimationIntegrity(rig, skinsAreSound).check(whole);
        });
    }

    private static void checkBones(Rig rig, IntegrityScope whole) {
        for (int index = 0; index < rig.bones().size(); index++) {
            Bone bone = rig.bones().get(index);
            IntegrityScope scope = whole.part("bone", bone.name(), bone);
            if (bone.parent() != -1
                    && scope.refersTo("parent bone", bone.parent(), rig.bones())
                    && bone.parent() >= index) {
                String parent = rig.bones().get(bone.parent()).name();
                scope.fault(
                        Rule.HIERARCHY_INVALID,
                        bone.parent() == index ? "is its own parent" : "comes before its parent \"" + parent + "\"",
                        "List every bone after its parent.");
            }
            Bone.Local setup = bone.setup();
            scope.finite("length", bone.length());
            scope.finite("setup pose", setup.x(), setup.y(), setup.rotation());
            scope.finite("setup pose", setup.scaleX(), setup.scaleY(), setup.shearX(), setup.shearY());
        }
    }

    private static void checkSlots(Rig rig, IntegrityScope whole) {
        for (Slot slot : rig.slots()) {
            IntegrityScope scope = whole.part("slot", slot.name(), slot);
            scope.refersTo("bone", slot.bone(), rig.bones());
            scope.finite(slot.color());
            if (slot.dark() != null) {
                scope.finite(slot.dark());
            }
        }
    }
}
