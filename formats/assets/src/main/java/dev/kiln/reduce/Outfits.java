package dev.kiln.reduce;

import dev.kiln.compare.PoseComparison.Take;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the skins that can be compared in one pass, since wearing them together changes nothing about any of them. */
final class Outfits {
    private Outfits() {}

    /** Takes that each wear one skin or none, in groups whose skins turn on the same parts and share no slot. */
    static List<List<Take>> of(Rig rig, List<Take> takes) {
        List<List<Take>> outfits = new ArrayList<>();
        Map<List<Ints>, List<Outfit>> byParts = new HashMap<>();
        for (Take take : takes) {
            Skin skin = take.skins().isEmpty()
                    ? null
                    : rig.skin(take.skins().get(0)).orElseThrow();
            // A path moves bones, and with them the other skins.
            if (skin == null || skin.entries().stream().anyMatch(it -> isPathSlot(rig, it.slot()))) {
                outfits.add(List.of(take));
                continue;
            }
            BitSet slots = new BitSet();
            skin.entries().forEach(entry -> slots.set(entry.slot()));
            List<Outfit> alike =
                    byParts.computeIfAbsent(List.of(skin.bones(), skin.constraints()), unused -> new ArrayList<>());
            Outfit outfit = alike.stream()
                    .filter(it -> !it.slots().intersects(slots))
                    .findFirst()
                    .orElse(null);
            if (outfit == null) {
                outfit = new Outfit(new ArrayList<>(), new BitSet());
                alike.add(outfit);
                outfits.add(outfit.takes());
            }
            outfit.takes().add(take);
            outfit.slots().or(slots);
        }
        return outfits;
    }

    private record Outfit(List<Take> takes, BitSet slots) {}

    private static boolean isPathSlot(Rig rig, int slot) {
        return rig.constraints().stream()
                .anyMatch(it -> it instanceof Constraint.FollowPath path && path.slot() == slot);
    }
}
