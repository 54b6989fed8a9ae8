package dev.kiln.pipeline.play;

import dev.kiln.Internal;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Chooses skins that show a whole character, by how many slots each fills in the setup pose. */
@Internal
public final class SkinChooser {
    private SkinChooser() {}

    /** No skins if the default one shows most of the character; else {@link #fullest}. */
    public static List<Skin> ifNeeded(Rig rig) {
        List<Skin> fullest = fullest(rig);
        BitSet added = new BitSet();
        fullest.forEach(skin -> added.or(slotsFilled(rig, skin)));
        BitSet plain =
                rig.skin(Skin.DEFAULT).map(skin -> slotsFilled(rig, skin)).orElseGet(BitSet::new);
        added.andNot(plain);
        return plain.isEmpty() || added.cardinality() > plain.cardinality() ? fullest : List.of();
    }

    /**
     * The fullest named skin. If even that fills under half of the slots that skins fill, the skins are parts, and
     * the fullest of each folder ({@code hair/}, {@code legs/}) is added to it, leaving out the {@link
     * AlternativeSkins}.
     */
    public static List<Skin> fullest(Rig rig) {
        Map<String, BitSet> filled = new HashMap<>();
        BitSet fillable = new BitSet();
        List<Skin> named = new ArrayList<>();
        for (Skin skin : rig.skins()) {
            if (!skin.name().equals(Skin.DEFAULT)) {
                named.add(skin);
                fillable.or(filled.computeIfAbsent(skin.name(), unused -> slotsFilled(rig, skin)));
            }
        }
        Function<Skin, BitSet> slotsOf = skin -> filled.getOrDefault(skin.name(), new BitSet());
        named.sort(Comparator.<Skin>comparingInt(skin -> -slotsOf.apply(skin).cardinality())
                .thenComparingInt(skin -> -skin.entries().size()));
        if (named.isEmpty() || 2 * slotsOf.apply(named.get(0)).cardinality() >= fillable.cardinality()) {
            return named.stream().limit(1).toList();
        }
        List<Skin> parts = AlternativeSkins.removeFrom(combined(named, slotsOf), rig);
        Collections.reverse(parts);
        return parts;
    }

    /** A skin that mostly covers slots already filled is an alternative, not a further part. */
    private static List<Skin> combined(List<Skin> fullestFirst, Function<Skin, BitSet> slotsOf) {
        List<Skin> worn = new ArrayList<>();
        Set<String> folders = new HashSet<>();
        BitSet covered = new BitSet();
        for (Skin skin : fullestFirst) {
            BitSet fresh = (BitSet) slotsOf.apply(skin).clone();
            fresh.andNot(covered);
            int slash = skin.name().lastIndexOf('/');
            String folder = slash < 0 ? skin.name() : skin.name().substring(0, slash + 1);
            if (2 * fresh.cardinality() > slotsOf.apply(skin).cardinality() && folders.add(folder)) {
                worn.add(skin);
                covered.or(fresh);
            }
        }
        return worn;
    }

    private static BitSet slotsFilled(Rig rig, Skin skin) {
        BitSet slots = new BitSet();
        for (Skin.Entry entry : skin.entries()) {
            if (entry.attachment() instanceof Attachment.Textured
                    && entry.key().equals(rig.slots().get(entry.slot()).attachment())) {
                slots.set(entry.slot());
            }
        }
        return slots;
    }
}
