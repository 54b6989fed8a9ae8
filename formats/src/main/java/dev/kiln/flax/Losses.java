package dev.kiln.flax;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;

/** Gathers what a Flax character cannot keep of its source, and names it in warnings. */
final class Losses {
    /** What a slot may do that the written character does not. */
    private enum OfSlot {
        SCREEN("the screen blend mode of", "It is replaced by adding."),
        MASK("the clipping masks of", "What they mask is drawn whole."),
        MARKER("the bounding boxes and points of", "Attach colliders and sockets to the bones' nodes.");

        private final String subject;
        private final String outcome;

        OfSlot(String subject, String outcome) {
            this.subject = subject;
            this.outcome = outcome;
        }
    }

    private final Rig rig;
    private final Places places;
    private final Diagnostics diagnostics;
    private final Map<OfSlot, SortedSet<Integer>> slots = new EnumMap<>(OfSlot.class);

    Losses(Rig rig, Places places, Diagnostics diagnostics) {
        this.rig = rig;
        this.places = places;
        this.diagnostics = diagnostics;
    }

    void noteDrawn(int slot) {
        note(OfSlot.SCREEN, slot, rig.slots().get(slot).blend() == Blend.SCREEN);
    }

    void noteUndrawn(int slot, Attachment attachment) {
        note(OfSlot.MASK, slot, attachment instanceof Attachment.Clipping);
        note(
                OfSlot.MARKER,
                slot,
                attachment instanceof Attachment.BoundingBox || attachment instanceof Attachment.Point);
    }

    private void note(OfSlot loss, int slot, boolean happens) {
        if (happens) {
            slots.computeIfAbsent(loss, key -> new TreeSet<>()).add(slot);
        }
    }

    void reportSlots() {
        slots.forEach((loss, indexes) -> warn(
                rig.slots().get(indexes.first()),
                "Flax cannot hold " + loss.subject + " " + named("slot", slotNames(indexes)),
                loss.outcome));
    }

    /** Given how far off the tint of each slot is at worst, from 0 to 1. */
    void reportTints(SortedMap<Integer, Double> errorsBySlot) {
        if (!errorsBySlot.isEmpty()) {
            Map.Entry<Integer, Double> worst = Collections.max(errorsBySlot.entrySet(), Map.Entry.comparingByValue());
            warn(
                    rig.slots().get(worst.getKey()),
                    "Flax cannot hold the colour and alpha keys of " + named("slot", slotNames(errorsBySlot.keySet())),
                    "They step through tinted copies of their images, and are off by up to "
                            + (int) Math.ceil(100 * worst.getValue()) + "% (\""
                            + rig.slots().get(worst.getKey()).name() + "\").");
        }
    }

    void reportConstraints() {
        if (!rig.constraints().isEmpty()) {
            warn(
                    rig.constraints().get(0),
                    "the result has only the baked motion of "
                            + named(
                                    "constraint",
                                    rig.constraints().stream()
                                            .map(Constraint::name)
                                            .toList()),
                    "In the game they do not follow a moved target or react to the actor's movement.");
        }
    }

    void reportSkins(List<Skin> baked) {
        List<String> worn = baked.stream().map(Skin::name).toList();
        List<Skin> others = rig.skins().stream()
                .filter(skin -> !skin.name().equals(Skin.DEFAULT) && !worn.contains(skin.name()))
                .toList();
        if (!others.isEmpty()) {
            warn(
                    others.get(0),
                    "a Flax model has one look: it wears " + Words.list(worn.isEmpty() ? List.of(Skin.DEFAULT) : worn)
                            + ", and lacks "
                            + named("skin", others.stream().map(Skin::name).toList()),
                    "Convert again with --skin into another folder for each look.");
        }
    }

    void reportEvents() {
        List<String> fired = rig.animations().stream()
                .flatMap(animation -> animation.events().stream())
                .map(key -> key.event().name())
                .distinct()
                .toList();
        if (!fired.isEmpty()) {
            warn(
                    rig,
                    "the result lacks " + named("event", fired)
                            + ", since a Flax event is an instance of a script class",
                    "Name an AnimEvent class of your project with --flax-event-class.");
        }
    }

    /** For the slots that start a mesh other than the first. */
    void reportMeshBreaks(Collection<Integer> firstSlots) {
        if (!firstSlots.isEmpty()) {
            warn(
                    rig.slots().get(firstSlots.iterator().next()),
                    "the blend mode or the texture changes at " + named("slot", slotNames(firstSlots))
                            + ", so the model has " + (firstSlots.size() + 1) + " meshes",
                    "Flax draws a model's meshes in no fixed order, so parts of different ones may overlap wrongly.");
        }
    }

    void reportTextures(Atlas atlas, Sheets sheets, int modelVersion) {
        if (atlas.pages().stream().anyMatch(page -> page.sampling().magnify() == Page.Filter.NEAREST)) {
            warn(
                    rig,
                    "the atlas asks for nearest-neighbour filtering, and the written material filters linearly",
                    "For pixel art, change the sampler in the material.");
        }
        if (modelVersion == SkinnedModel.PORTABLE_VERSION && sheets.longestSide() > Sheets.LONGEST_SIDE_FOR_HALVES) {
            warn(
                    rig,
                    "a model of version 4 cannot address each texel of a texture of " + sheets.longestSide()
                            + " pixels",
                    "Use --flax-model 30, or pack onto one page of at most " + Sheets.LONGEST_SIDE_FOR_HALVES + ".");
        }
    }

    private List<String> slotNames(Collection<Integer> indexes) {
        return indexes.stream()
                .map(slot -> rig.slots().get(slot).name())
                .distinct()
                .toList();
    }

    private static String named(String noun, List<String> names) {
        return "the " + noun + (names.size() == 1 ? " " : "s ") + Words.list(names);
    }

    private void warn(Object part, String problem, String remedy) {
        diagnostics.add(Rule.FEATURE_DROPPED, places.of(part), problem, remedy);
    }
}
