package dev.kiln.rig;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A skeleton with its attachments and animations.
 *
 * @param behaviours where its source's engine poses the same data in a way of its own
 * @param referenceScale the length, in units, against which physics forces are measured
 * @param bones parents before their children
 * @param slots in setup draw order, back to front
 * @param constraints in the order in which they run
 */
public record Rig(
        Origin origin,
        Set<Behaviour> behaviours,
        float referenceScale,
        List<Bone> bones,
        List<Slot> slots,
        List<Constraint> constraints,
        List<Skin> skins,
        List<Event> events,
        List<Animation> animations) {

    public static final float DEFAULT_REFERENCE_SCALE = 100;

    public Rig {
        Set<Behaviour> ordered = EnumSet.noneOf(Behaviour.class);
        ordered.addAll(behaviours);
        behaviours = Collections.unmodifiableSet(ordered);
        bones = List.copyOf(bones);
        slots = List.copyOf(slots);
        constraints = List.copyOf(constraints);
        skins = List.copyOf(skins);
        events = List.copyOf(events);
        animations = List.copyOf(animations);
    }

    /** A rig with no constraints, as frame-based sources have. */
    public Rig(
            Origin origin,
            List<Bone> bones,
            List<Slot> slots,
            List<Skin> skins,
            List<Event> events,
            List<Animation> animations) {
        this(origin, Set.of(), DEFAULT_REFERENCE_SCALE, bones, slots, List.of(), skins, events, animations);
    }

    public boolean has(Behaviour behaviour) {
        return behaviours.contains(behaviour);
    }

    /** Whether a pose depends on the frames before it. */
    public boolean hasPhysics() {
        return constraints.stream().anyMatch(Constraint.Physics.class::isInstance);
    }

    public Optional<Animation> animation(String name) {
        return animations.stream().filter(it -> it.name().equals(name)).findFirst();
    }

    public Optional<Skin> skin(String name) {
        return skins.stream().filter(it -> it.name().equals(name)).findFirst();
    }

    public Skin.Entry entry(AttachmentRef ref) {
        return skins.get(ref.skin()).entries().get(ref.entry());
    }

    /** The mesh that gives a mesh or linked mesh its geometry, at the end of any chain of links. */
    public Attachment.Mesh geometryOf(Attachment attachment) {
        Attachment source = attachment;
        while (source instanceof Attachment.LinkedMesh link) {
            source = entry(link.source()).attachment();
        }
        return (Attachment.Mesh) source;
    }

    /** The vertices of an attachment; null for a region or a point, which have none. */
    public @Nullable Vertices verticesOf(Attachment attachment) {
        if (attachment instanceof Attachment.LinkedMesh) {
            return geometryOf(attachment).vertices();
        }
        return attachment instanceof Attachment.Shaped shaped ? shaped.vertices() : null;
    }

    public Rig withAnimations(List<Animation> others) {
        return new Rig(origin, behaviours, referenceScale, bones, slots, constraints, skins, events, others);
    }

    public Rig withBones(List<Bone> others) {
        return new Rig(origin, behaviours, referenceScale, others, slots, constraints, skins, events, animations);
    }

    public Rig withSlots(List<Slot> others) {
        return new Rig(origin, behaviours, referenceScale, bones, others, constraints, skins, events, animations);
    }

    public Rig withConstraints(List<Constraint> others) {
        return new Rig(origin, behaviours, referenceScale, bones, slots, others, skins, events, animations);
    }

    public Rig withSkins(List<Skin> others) {
        return new Rig(origin, behaviours, referenceScale, bones, slots, constraints, others, events, animations);
    }
}
