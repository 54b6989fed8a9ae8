package dev.kiln.laya;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.io.Decimals;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Gathers what a {@code .sk} cannot hold of a rig, to name it in one warning for each kind. */
final class SkLosses {

    /** Each problem is followed by the names concerned. */
    enum Kind {
        TINT("has no tint, so these slots show their images' own colours", "Paint the colour into the images."),
        BLEND("has no blend modes, so these slots are blended normally", "Put them in a skeleton of their own."),
        CLIPPING("has no clipping, so nothing is masked by", "Mask the skeleton in the game, or use a mesh."),
        SHAPE("has no bounding boxes or points, and loses", "Use a bone to mark the place."),
        SOUND("has no volume or balance for the sounds of the events", ""),
        BONE("has room for 255 bones and keyed slots, so these bones, which move no image, are left out", ""),
        SKIN(
                "has one set of keys for all skins, so these pose as in the first skin that uses them",
                "Give each skin bones and slots of its own there."),
        BRIEF(
                "shows whole frames only, so these attachments, each keyed for less than one, are skipped",
                "Key them for longer.");

        private final String problem;
        private final String remedy;

        Kind(String problem, String remedy) {
            this.problem = problem;
            this.remedy = remedy;
        }
    }

    private final Places places;
    private final Map<Kind, Map<String, Location>> found = new EnumMap<>(Kind.class);

    SkLosses(Places places) {
        this.places = places;
    }

    /** {@code part} is the object of the rig whose place is reported. */
    void add(Kind kind, String name, Object part) {
        found.computeIfAbsent(kind, unused -> new LinkedHashMap<>()).computeIfAbsent(name, unused -> places.of(part));
    }

    /** What can be told without posing the rig. */
    void addFromSetup(Rig rig) {
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                Attachment attachment = entry.attachment();
                Slot slot = rig.slots().get(entry.slot());
                if (attachment instanceof Attachment.Clipping) {
                    add(Kind.CLIPPING, attachment.name(), attachment);
                } else if (attachment instanceof Attachment.BoundingBox || attachment instanceof Attachment.Point) {
                    add(Kind.SHAPE, attachment.name(), attachment);
                } else if (attachment instanceof Attachment.Textured && slot.blend() != Blend.NORMAL) {
                    add(Kind.BLEND, slot.name(), slot);
                }
            }
        }
        for (Animation animation : rig.animations()) {
            animation.events().stream()
                    .map(Timeline.EventKey::event)
                    .filter(event -> event.audio() != null && (event.volume() != 1 || event.balance() != 0))
                    .forEach(event -> add(Kind.SOUND, event.name(), animation));
        }
    }

    void report(Rig rig, Diagnostics diagnostics) {
        found.forEach((kind, names) -> {
            Location where = names.values().iterator().next();
            diagnostics.add(
                    Rule.FEATURE_DROPPED,
                    where,
                    "a .sk " + kind.problem + ": " + Words.list(names.keySet()),
                    kind.remedy);
        });
        if (!rig.constraints().isEmpty()) {
            diagnostics.add(
                    Rule.FEATURE_DROPPED,
                    places.of(rig.constraints().get(0)),
                    "the motion of " + Decimals.count(rig.constraints().size(), "constraint")
                            + " is baked into keys, so a game cannot steer it",
                    "");
        }
    }
}
