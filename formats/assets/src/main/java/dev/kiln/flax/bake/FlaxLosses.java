package dev.kiln.flax.bake;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.bake.Loss;
import dev.kiln.bake.Losses;
import dev.kiln.bake.TextureSheets;
import dev.kiln.diagnostic.Words;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;

/** The table of what a Flax character cannot keep of its source. */
final class FlaxLosses {
    static final Losses.SlotTable OF_SLOTS = new Losses.SlotTable(
            Set.of(Blend.NORMAL, Blend.ADDITIVE, Blend.MULTIPLY),
            Loss.visible("slot", it -> "Flax cannot hold the screen blend mode of " + it, "Adding takes its place."),
            Loss.visible("slot", it -> "Flax cannot hold the clipping masks of " + it, "Those are drawn whole."),
            Loss.minor(
                    "slot",
                    it -> "Flax cannot hold the bounding boxes and points of " + it,
                    "Attach colliders and sockets to the bones' nodes."));

    private static final Loss CONSTRAINTS = Loss.minor(
            "constraint",
            it -> "the result has only the baked motion of " + it,
            "In the game they do not follow a moved target or react to the actor's movement.");

    private static final Loss EVENTS = Loss.minor(
            "event",
            it -> "the result lacks " + it + ", since a Flax event is an instance of a script class",
            "Name an AnimEvent class of your project with --flax-event-class or --flax-event-script.");

    private FlaxLosses() {}

    /** Other skins, constraints and events. */
    static void addOfRig(Losses losses, Rig rig, FlaxSettings settings) {
        List<String> chosen = settings.skins().stream().map(Skin::name).toList();
        String look = Words.list(chosen.isEmpty() ? List.of(Skin.DEFAULT) : chosen);
        losses.addAll(
                Loss.minor(
                        "skin",
                        it -> "a Flax model has one look: it wears " + look + ", and lacks " + it,
                        "Convert again with --skin into another folder for each look."),
                rig.skins().stream()
                        .filter(skin -> !skin.name().equals(Skin.DEFAULT) && !chosen.contains(skin.name()))
                        .toList(),
                Skin::name);
        losses.addAll(CONSTRAINTS, rig.constraints(), Constraint::name);
        if (settings.eventReceiver() == null) {
            rig.animations()
                    .forEach(it -> losses.addAll(
                            EVENTS, it.events(), key -> key.event().name()));
        }
    }

    /** Given how far off the tint of each slot is at worst, from 0 to 1. */
    static void addTints(Losses losses, Rig rig, SortedMap<Integer, Double> errorsBySlot) {
        if (!errorsBySlot.isEmpty()) {
            Map.Entry<Integer, Double> worst = Collections.max(errorsBySlot.entrySet(), Map.Entry.comparingByValue());
            losses.addSlots(
                    Loss.minor(
                            "slot",
                            it -> "Flax cannot hold the colour and alpha keys of " + it,
                            "They step through tinted copies of their images, and are off by up to "
                                    + (int) Math.ceil(100 * worst.getValue()) + "% (\""
                                    + rig.slots().get(worst.getKey()).name() + "\")."),
                    errorsBySlot.keySet());
        }
    }

    /** For the slots that start a mesh other than the first. */
    static void addMeshBreaks(Losses losses, List<Integer> firstSlots) {
        losses.addSlots(
                Loss.minor(
                        "slot",
                        it -> "the blend mode or the texture changes at " + it + ", so the model has "
                                + (firstSlots.size() + 1) + " meshes",
                        "Flax draws a model's meshes in no fixed order, so their parts may overlap wrongly."),
                firstSlots);
    }

    static void addTextures(Losses losses, Atlas atlas, TextureSheets sheets, int modelVersion) {
        if (atlas.pages().stream().anyMatch(page -> page.sampling().magnify() == Page.Filter.NEAREST)) {
            losses.warn(
                    "the atlas asks for nearest-neighbour filtering, and the written material filters linearly",
                    "For pixel art, change the sampler in the material.");
        }
        if (modelVersion == SkinnedModel.PORTABLE_VERSION
                && sheets.longestSide() > CharacterPlan.LONGEST_SIDE_FOR_HALVES) {
            losses.warn(
                    "a model of version 4 cannot address each texel of a texture of " + sheets.longestSide()
                            + " pixels",
                    "Use --flax-model 30, or pack onto one page of at most " + CharacterPlan.LONGEST_SIDE_FOR_HALVES
                            + ".");
        }
    }
}
