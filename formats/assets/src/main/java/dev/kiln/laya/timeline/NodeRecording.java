package dev.kiln.laya.timeline;

import dev.kiln.laya.keys.AttachmentKeys;
import dev.kiln.laya.keys.BoneKeys;
import dev.kiln.laya.keys.ChannelKeys;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.rig.Blend;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one node did in one animation, gathered frame by frame. */
final class NodeRecording {
    /** A picture with the size and pivot that it was drawn at. */
    record Drawn(NodeImage image, Blend blend, double width, double height, double pivotX, double pivotY) {}

    /** From this frame on, the node draws that region, or nothing. */
    private record Change(int frame, @Nullable String region, Blend blend) {}

    final BoneKeys own;
    /** The shift that puts the pivot on the node's origin. */
    final BoneKeys pivot;
    /** The scale that takes its picture to the node's size. */
    final BoneKeys stretch;

    final ChannelKeys alpha;
    /** In the order in which they first showed. */
    final Set<Drawn> drawn = new LinkedHashSet<>();

    boolean hasPivot;
    boolean leavesIdentity;

    private final WorkBudget budget;
    private final List<Change> changes = new ArrayList<>();
    private LocalTransform latestStretch = LocalTransform.IDENTITY;

    NodeRecording(WorkBudget budget) {
        this.budget = budget;
        own = new BoneKeys(budget);
        pivot = new BoneKeys(budget);
        stretch = new BoneKeys(budget);
        alpha = new ChannelKeys(budget, ChannelKeys.FINE);
    }

    void add(int frame, NodeState state) {
        own.add(state.transform);
        leavesIdentity = leavesIdentity || !state.transform.equals(LocalTransform.IDENTITY.flipped());
        pivot.add(new LocalTransform(-state.pivotX, state.pivotY, 0, 1, 1, 0, 0));
        hasPivot |= state.pivotX != 0 || state.pivotY != 0;
        alpha.add(Math.max(0, Math.min(1, state.alpha)));
        NodeImage image = state.image;
        if (image != null) {
            latestStretch =
                    new LocalTransform(0, 0, 0, state.width / image.width(), state.height / image.height(), 0, 0);
        }
        stretch.add(latestStretch);

        String region = image != null && state.visible ? image.region() : null;
        Change latest = changes.isEmpty() ? null : changes.get(changes.size() - 1);
        if (latest == null || !Objects.equals(latest.region, region) || latest.blend != state.blend) {
            budget.spendKey(1);
            changes.add(new Change(frame, region, state.blend));
        }
        if (image != null
                && state.visible
                && drawn.add(new Drawn(image, state.blend, state.width, state.height, state.pivotX, state.pivotY))) {
            budget.spendKey(1);
        }
    }

    /** What its slot for one blend mode shows. */
    AttachmentKeys shown(Blend blend, float frameRate) {
        AttachmentKeys shown = new AttachmentKeys(frameRate);
        changes.forEach(change -> shown.add(change.frame, change.blend == blend ? change.region : null));
        return shown;
    }
}
