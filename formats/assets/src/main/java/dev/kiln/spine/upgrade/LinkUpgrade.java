package dev.kiln.spine.upgrade;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigEdits;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * In older versions a linked mesh obeys both its own timelines and its source's; in newer ones, only one or the other.
 * A mesh that uses both stops inheriting, and gets copies of its source's timelines.
 */
final class LinkUpgrade {
    private LinkUpgrade() {}

    /** Detaches the inheriting linked meshes that have a timeline of the given type. */
    static Rig detach(Rig rig, Class<? extends Timeline.OfAttachment> type) {
        Map<AttachmentRef, Attachment.LinkedMesh> detached = new LinkedHashMap<>();
        rig.animations().stream()
                .flatMap(animation -> animation.timelines().stream())
                .filter(type::isInstance)
                .map(timeline -> type.cast(timeline).attachment())
                .forEach(ref -> {
                    if (rig.entry(ref).attachment() instanceof Attachment.LinkedMesh link && link.inheritsTimelines()) {
                        detached.put(ref, link);
                    }
                });
        Rig relinked = RigEdits.withAttachments(rig, (ref, attachment) -> {
            Attachment.LinkedMesh link = detached.get(ref);
            return link == null
                    ? attachment
                    : new Attachment.LinkedMesh(link.name(), link.picture(), link.source(), false);
        });
        return relinked.withAnimations(rig.animations().stream()
                .map(animation -> animation.withTimelines(withCopies(animation.timelines(), detached)))
                .toList());
    }

    /** Each copy follows its original, so that of two timelines the same one still comes later and wins. */
    private static List<Timeline> withCopies(
            List<Timeline> timelines, Map<AttachmentRef, Attachment.LinkedMesh> detached) {
        List<Timeline> result = new ArrayList<>();
        for (Timeline timeline : timelines) {
            result.add(timeline);
            detached.forEach((ref, link) -> {
                if (timeline instanceof Timeline.Deform it && it.attachment().equals(link.source())) {
                    result.add(new Timeline.Deform(ref, it.keys()));
                } else if (timeline instanceof Timeline.Frames it
                        && it.attachment().equals(link.source())) {
                    result.add(new Timeline.Frames(ref, it.keys()));
                }
            });
        }
        return result;
    }
}
