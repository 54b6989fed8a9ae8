package dev.kiln.bake;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Gathers what a target cannot hold of a rig, to name it in one diagnostic for each kind. */
@Internal
public final class Losses {
    /**
     * The rows that every target's table has. Each names slots.
     *
     * @param blends the modes that the target has
     * @param marker for bounding boxes and points
     */
    public record SlotTable(Set<Blend> blends, Loss blend, Loss mask, Loss marker) {}

    private final Rig rig;
    private final Places places;
    private final Diagnostics diagnostics;
    private final Map<Loss, Map<String, Location>> found = new LinkedHashMap<>();

    public Losses(Rig rig, Places places, Diagnostics diagnostics) {
        this.rig = rig;
        this.places = places;
        this.diagnostics = diagnostics;
    }

    /** {@code part} is the object of the rig whose place is reported. */
    public void add(Loss loss, String name, Object part) {
        found.computeIfAbsent(loss, unused -> new LinkedHashMap<>()).computeIfAbsent(name, unused -> places.of(part));
    }

    public <T> void addAll(Loss loss, Collection<T> parts, Function<T, String> name) {
        parts.forEach(part -> add(loss, name.apply(part), part));
    }

    public void addSlots(Loss loss, Collection<Integer> indexes) {
        addAll(loss, indexes.stream().map(rig.slots()::get).toList(), Slot::name);
    }

    /** Adds blend modes, masks and markers. The first two are visible only where the watched poses showed them. */
    public void addSlots(SlotTable table, Visibility seen) {
        Loss unseenBlend = table.blend.unseen();
        Loss unseenMask = table.mask.unseen();
        String cut = Words.list(seen.cutSlots().stream()
                .map(slot -> rig.slots().get(slot).name())
                .toList());
        Loss mask = Loss.visible(
                table.mask.noun(), slots -> table.mask.problem().apply(slots) + ", over " + cut, table.mask.remedy());
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                Attachment attachment = entry.attachment();
                Slot slot = rig.slots().get(entry.slot());
                if (attachment instanceof Attachment.Clipping) {
                    add(seen.masks(entry.slot()) ? mask : unseenMask, slot.name(), slot);
                } else if (attachment instanceof Attachment.BoundingBox || attachment instanceof Attachment.Point) {
                    add(table.marker, slot.name(), slot);
                } else if (attachment instanceof Attachment.Textured && !table.blends.contains(slot.blend())) {
                    add(seen.blends(entry.slot()) ? table.blend : unseenBlend, slot.name(), slot);
                }
            }
        }
    }

    /** Warns of a loss of the rig as a whole. */
    public void warn(String problem, String remedy) {
        diagnostics.add(Rule.FEATURE_DROPPED, places.of(rig), problem, remedy);
    }

    /** Reports all that was added, the visible losses last. */
    public void report() {
        for (Rule rule : List.of(Rule.FEATURE_DROPPED, Rule.VISIBLE_LOSS)) {
            found.forEach((loss, names) -> {
                if (loss.rule() == rule) {
                    String named = "the " + loss.noun() + (names.size() == 1 ? " " : "s ") + Words.list(names.keySet());
                    Location first = names.values().iterator().next();
                    diagnostics.add(rule, first, loss.problem().apply(named), loss.remedy());
                }
            });
        }
    }
}
