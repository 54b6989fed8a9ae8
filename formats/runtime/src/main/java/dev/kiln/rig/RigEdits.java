package dev.kiln.rig;

import dev.kiln.Internal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Copies of a rig with one change made throughout. */
@Internal
public final class RigEdits {
    private RigEdits() {}

    /** The same skins with {@code change} applied to every attachment. */
    public static Rig withAttachments(Rig rig, BiFunction<AttachmentRef, Attachment, Attachment> change) {
        List<Skin> skins = new ArrayList<>();
        for (Skin skin : rig.skins()) {
            List<Skin.Entry> entries = new ArrayList<>();
            for (Skin.Entry entry : skin.entries()) {
                Attachment changed = change.apply(new AttachmentRef(skins.size(), entries.size()), entry.attachment());
                entries.add(new Skin.Entry(entry.slot(), entry.key(), changed));
            }
            skins.add(new Skin(skin.name(), entries, skin.bones(), skin.constraints()));
        }
        return rig.withSkins(skins);
    }

    /** The same animations with {@code change} applied to every timeline. */
    public static Rig withTimelines(Rig rig, UnaryOperator<Timeline> change) {
        return rig.withAnimations(rig.animations().stream()
                .map(it -> it.withTimelines(it.timelines().stream().map(change).toList()))
                .toList());
    }
}
