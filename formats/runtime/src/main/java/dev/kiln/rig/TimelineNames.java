package dev.kiln.rig;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Words;
import java.util.List;
import java.util.function.Function;

/** Names timelines for people. */
@Internal
public final class TimelineNames {
    private TimelineNames() {}

    /** Such as {@code the rotate timeline of bone "arm"}. The target is left out if the rig has no such part. */
    public static String describe(Rig rig, Timeline timeline) {
        if (timeline instanceof Timeline.Values values) {
            String kind = Words.id(values.property()).replace('-', ' ');
            return name(kind, target(rig, values.property().target(), values.target()));
        }
        if (timeline instanceof Timeline.IkValues ik) {
            return name("IK", target(rig, Property.Target.CONSTRAINT, ik.constraint()));
        }
        if (timeline instanceof Timeline.Deform deform) {
            return name("deform", attachment(rig, deform.attachment()));
        }
        if (timeline instanceof Timeline.Frames frames) {
            return name("sequence", attachment(rig, frames.attachment()));
        }
        if (timeline instanceof Timeline.Attachments attachments) {
            return name("attachment", target(rig, Property.Target.SLOT, attachments.slot()));
        }
        if (timeline instanceof Timeline.Inherits inherits) {
            return name("inherit", target(rig, Property.Target.BONE, inherits.bone()));
        }
        if (timeline instanceof Timeline.PhysicsResets resets) {
            return name("reset", target(rig, Property.Target.CONSTRAINT, resets.constraint()));
        }
        return name(timeline instanceof Timeline.DrawOrder ? "draw order" : "event", "");
    }

    private static String name(String kind, String target) {
        return "the " + kind + " timeline" + target;
    }

    private static String target(Rig rig, Property.Target list, int index) {
        return switch (list) {
            case BONE -> of("bone", rig.bones(), index, Bone::name);
            case SLOT -> of("slot", rig.slots(), index, Slot::name);
            case CONSTRAINT -> of("constraint", rig.constraints(), index, Constraint::name);
        };
    }

    private static String attachment(Rig rig, AttachmentRef ref) {
        return SkinIntegrity.exists(rig, ref) ? of("attachment", rig.entry(ref).key()) : "";
    }

    private static <T> String of(String kind, List<T> parts, int index, Function<T, String> name) {
        return index >= 0 && index < parts.size() ? of(kind, name.apply(parts.get(index))) : "";
    }

    private static String of(String kind, String name) {
        return " of " + kind + " \"" + name + "\"";
    }
}
