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
import java.util.Optional;

/**
 * In older versions a linked mesh obeys both its own timelines and its source's; in newer ones, only one or the other.
 * A mesh that uses both is cut loose, and gets copies of its source's timelines.
 */
final class LinkUpgrade {
    private LinkUpgrade() {}

    /** Cuts loose the inheriting linked meshes that have a timeline of the given type. */
    static Rig detach(Rig rig, Class<? extends Timeline> type) {
        Map<AttachmentRef, Attachment.LinkedMesh> loose = new LinkedHashMap<>();
        rig.animations().stream()
                .flatMap(animation -> animation.timelines().stream())
                .filter(type::isInstance)
                .flatMap(timeline -> attachmentOf(timeline).stream())
                .forEach(ref -> {
                    if (rig.entry(ref).attachment() instanceof Attachment.LinkedMesh link && link.inheritsTimelines()) {
                        loose.put(ref, link);
                    }
                });
        Rig relinked = RigEdits.withAttachments(rig, (ref, attachment) -> {
            Attachment.LinkedMesh link = loose.get(ref);
            return link == null
                    ? attachment
                    : new Attachment.LinkedMesh(link.name(), link.picture(), link.source(), false);
        });
        return relinked.withAnimations(rig.animations().stream()
                .map(animation -> animation.withTimelines(withCopies(animation.timelines(), loose)))
                .toList());
    }

    /** Each copy follows its original, so that of two timelines the same one still comes later and wins. */
    private static List<Timeline> withCopies(
            List<Timeline> timelines, Map<AttachmentRef, Attachment.LinkedMesh> loose) {
        List<Timeline> result = new ArrayList<>();
        for (Timeline timeline : timelines) {
            result.add(timeline);
            attachmentOf(timeline)
                    .ifPresent(driven -> loose.forEach((ref, link) -> {
                        if (link.source().equals(driven)) {
                            result.add(
                                    timeline instanceof Timeline.Deform deform
                                            ? new Timeline.Deform(ref, deform.keys())
                                            : new Timeline.Frames(ref, ((Timeline.Frames) timeline).keys()));
                        }
                    }));
        }
        return result;
    }

    private static Optional<AttachmentRef> attachmentOf(Timeline timeline) {
        if (timeline instanceof Timeline.Deform deform) {
            return Optional.of(deform.attachment());
        }
        return timeline instanceof Timeline.Frames frames ? Optional.of(frames.attachment()) : Optional.empty();
    }
}
