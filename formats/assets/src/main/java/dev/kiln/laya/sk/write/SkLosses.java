package dev.kiln.laya.sk.write;

import dev.kiln.bake.Loss;
import dev.kiln.bake.Losses;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import java.util.Set;

/** The table of what a {@code .sk} cannot hold of a rig. */
final class SkLosses {
    static final Losses.SlotTable OF_SLOTS = new Losses.SlotTable(
            Set.of(Blend.NORMAL),
            Loss.visible(
                    "slot",
                    it -> "a .sk cannot hold the blend mode of " + it,
                    "Put them in a skeleton of their own, and set its blend mode in the game."),
            Loss.visible(
                    "slot",
                    it -> "a .sk cannot hold the clipping masks of " + it,
                    "Mask the skeleton in the game, or use a mesh."),
            Loss.minor(
                    "slot",
                    it -> "a .sk cannot hold the bounding boxes and points of " + it,
                    "Use a bone to mark the place."));

    static final Loss COLOR_KEYS = Loss.visible(
            "slot",
            it -> "a .sk cannot hold the colour keys of " + it,
            "Each image keeps its commonest colour; key alpha or attachments instead.");

    static final Loss SLIGHT_COLOR_KEYS = Loss.minor(
            "slot",
            it -> "a .sk cannot hold the slight colour keys of " + it,
            "One colour stands for them, and is off by 6% at most.");

    static final Loss ALPHA_BY_SKIN = Loss.visible(
            "slot",
            it -> "a .sk has one set of keys for all skins, and the opacity of " + it + " differs between them",
            "Give each skin slots of its own there.");

    static final Loss POSE_BY_SKIN = Loss.minor(
            "bone",
            it -> "a .sk has one set of keys for all skins, so the first skin's motion serves for " + it,
            "Give each skin bones and slots of its own there.");

    static final Loss SPARE_BONES = Loss.minor(
            "bone", it -> "a .sk has room for 255 bones and keyed slots, and lacks " + it, "They move no image.");

    static final Loss BRIEF = Loss.minor(
            "attachment",
            it -> "a .sk shows whole frames only, and skips " + it + ", keyed for less than one",
            "Key them for longer.");

    private static final Loss SOUND =
            Loss.minor("event", it -> "a .sk has no volume or balance for the sounds of " + it, "");

    private static final Loss CONSTRAINTS = Loss.minor(
            "constraint", it -> "the motion of " + it + " is baked into keys, so a game cannot steer it", "");

    private SkLosses() {}

    /** Sounds and constraints. */
    static void addOfRig(Losses losses, Rig rig) {
        rig.animations()
                .forEach(animation -> animation.events().stream()
                        .map(Timeline.EventKey::event)
                        .filter(event -> event.audio() != null && (event.volume() != 1 || event.balance() != 0))
                        .forEach(event -> losses.add(SOUND, event.name(), animation)));
        losses.addAll(CONSTRAINTS, rig.constraints(), Constraint::name);
    }
}
