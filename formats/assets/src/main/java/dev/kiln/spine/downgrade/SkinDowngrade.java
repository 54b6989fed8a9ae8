package dev.kiln.spine.downgrade;

import dev.kiln.Internal;
import dev.kiln.compare.MaskModes;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigEdits;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Rewrites the links and masks that only Spine 4.3 has. */
@Internal
public final class SkinDowngrade {
    private SkinDowngrade() {}

    /** A link to another slot becomes a mesh, with copies of the timelines that it followed. Masks lose their modes. */
    static Rig apply(Rig rig, SpineVersion version) {
        if (version.has(VersionTrait.LINKS_ACROSS_SLOTS)) {
            return rig;
        }
        Map<AttachmentRef, List<AttachmentRef>> followers = new HashMap<>();
        Rig result = RigEdits.withAttachments(rig, (ref, attachment) -> {
            if (attachment instanceof Attachment.Clipping it) {
                return new Attachment.Clipping(it.name(), it.vertices(), it.endSlot(), false, false);
            }
            if (!(attachment instanceof Attachment.LinkedMesh link)
                    || rig.entry(link.source()).slot() == rig.entry(ref).slot()) {
                return attachment;
            }
            if (link.inheritsTimelines()) {
                followers
                        .computeIfAbsent(link.source(), source -> new ArrayList<>())
                        .add(ref);
            }
            Attachment.Mesh mesh = rig.geometryOf(link);
            return new Attachment.Mesh(
                    link.name(), link.picture(), mesh.vertices(), mesh.uvs(), mesh.triangles(), mesh.hull());
        });
        return result.withAnimations(rig.animations().stream()
                .map(it -> it.withTimelines(it.timelines().stream()
                        .flatMap(own -> withCopies(rig, own, followers))
                        .toList()))
                .toList());
    }

    /** An inheriting link's own timelines did nothing, and must not start to. */
    private static Stream<Timeline> withCopies(
            Rig rig, Timeline timeline, Map<AttachmentRef, List<AttachmentRef>> followers) {
        if (!(timeline instanceof Timeline.OfAttachment keyed)) {
            return Stream.of(timeline);
        }
        boolean ignored = rig.entry(keyed.attachment()).attachment() instanceof Attachment.LinkedMesh link
                && link.inheritsTimelines()
                && !(timeline instanceof Timeline.Frames && rig.has(Behaviour.LINKED_MESH_KEEPS_OWN_SEQUENCE));
        Stream<Timeline> copies = followers.getOrDefault(keyed.attachment(), List.of()).stream()
                .map(ref -> timeline instanceof Timeline.Deform it
                        ? new Timeline.Deform(ref, it.keys())
                        : new Timeline.Frames(ref, ((Timeline.Frames) timeline).keys()));
        return Stream.concat(ignored ? Stream.empty() : Stream.of(timeline), copies);
    }

    /** Reports the masks that cut differently without their modes. No pose shows that. */
    public static void reportMasks(Rig rig, SpineVersion version, Places places, Diagnostics diagnostics) {
        for (Skin skin : version.has(VersionTrait.CLIPPING_MODES) ? List.<Skin>of() : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.Clipping it && (it.inverse() || it.convex())) {
                    String problem = "Spine " + version + " has no " + (it.inverse() ? "inverse" : "convex")
                            + " masks, so \"" + it.name() + "\" keeps the inside of its polygon as it is drawn";
                    boolean shows = !MaskModes.cutsAsPlain(it);
                    diagnostics.add(
                            shows ? Rule.VISIBLE_LOSS : Rule.FEATURE_DROPPED,
                            places.of(it),
                            problem,
                            shows
                                    ? "Draw the part to keep as a plain mask."
                                    : "It cuts the same while it stays convex.");
                }
            }
        }
    }
}
