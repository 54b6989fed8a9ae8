package dev.kiln.compact;

import dev.kiln.rig.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The skin keys that each slot has used so far. Skins and attachment timelines mostly use them again, in order. */
final class SlotKeys extends Codec {
    private static final int EMPTY = 0;
    private static final int NEW = 1;
    private static final int KNOWN = 2;

    private final List<Slot> slots;
    private final List<List<String>> keys = new ArrayList<>();
    private final int[] latest;

    /** For a writer: the place of each key among those of its slot. */
    private final Map<Map.Entry<Integer, String>, Integer> places = new HashMap<>();

    private final NameCodec name;
    private final SymbolContexts choices = new SymbolContexts(coder, 8);
    private int choice;

    SlotKeys(Coder coder, NameCodec.Pool names, List<Slot> slots) {
        super(coder);
        this.slots = slots;
        this.latest = new int[slots.size()];
        this.name = names.name();
        for (Slot slot : slots) {
            keys.add(new ArrayList<>());
            if (slot.attachment() != null) {
                add(keys.size() - 1, slot.attachment());
            }
        }
    }

    /**
     * Codes a key, or null for an empty slot.
     *
     * @param first whether it starts a timeline or a skin's entries for the slot; if not, it is counted on from the
     *     key before
     */
    @Nullable
    String code(int slot, @Nullable String key, boolean first, boolean inTimeline) {
        List<String> known = keys.get(coder.index(slot, keys.size()));
        int from = first ? 0 : latest[slot] + 1;
        int index = coder.isWriting() && key != null ? places.getOrDefault(Map.entry(slot, key), -1) : -1;
        int wanted = key == null ? EMPTY : index < 0 ? NEW : KNOWN + Math.floorMod(index - from, known.size());
        int context = (inTimeline ? 4 : 0) + (first ? 3 : Math.min(choice, KNOWN));
        choice = coder.index(choices.at(context).natural(wanted), KNOWN + known.size());
        if (choice == EMPTY) {
            return null;
        }
        if (choice == NEW) {
            add(slot, name.code(key == null ? "" : key, slots.get(slot).name()));
            latest[slot] = known.size() - 1;
        } else {
            latest[slot] = (from + choice - KNOWN) % known.size();
        }
        return known.get(latest[slot]);
    }

    /** The place of the slot's latest key among its keys. */
    int latest(int slot) {
        return latest[slot];
    }

    private void add(int slot, String key) {
        if (coder.isWriting()) {
            places.put(Map.entry(slot, key), keys.get(slot).size());
        }
        keys.get(slot).add(key);
    }
}
