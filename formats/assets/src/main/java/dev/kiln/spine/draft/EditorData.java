package dev.kiln.spine.draft;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Places;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Color;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * What a skeleton holds for the editor alone: "nonessential" data, on which no pose depends. It is kept beside the rig,
 * under the names of its parts, so that it outlives changes to the rig. Fields are named as in JSON.
 */
@Internal
public final class EditorData {
    /** The kinds of part that have such data. */
    public enum Part {
        SKELETON,
        BONE,
        SLOT,
        SLIDER,
        SKIN,
        /** Named by its skin, slot and key. */
        ATTACHMENT,
        ANIMATION
    }

    /** The editor's colours where JSON states none. */
    public static final String BONE_COLOR = "9b9b9bff";

    public static final String SKIN_COLOR = "fe9e4fff";
    public static final String ANIMATION_COLOR = "ffffffff";

    private final Map<List<String>, Map<String, Object>> parts = new HashMap<>();

    /** That of the file whose places these are; empty unless a Spine reader has read it. */
    public static EditorData of(Places places) {
        return places.notes(EditorData.class, EditorData::new);
    }

    /** The fields of one part, to read or to add to. A value is a String, a Float, a Boolean or an {@link Ints}. */
    public Map<String, Object> fields(Part part, String... names) {
        List<String> key = new ArrayList<>(List.of(names));
        key.add(part.name());
        return parts.computeIfAbsent(key, unused -> new HashMap<>());
    }

    /** Whether no part has any. */
    public boolean isEmpty() {
        return parts.values().stream().allMatch(Map::isEmpty);
    }

    /** Gives each mesh that has no size that of its image, without which the editor imports it out of shape. */
    public void addMeshSizes(Rig rig, Atlas atlas) {
        Map<String, Region> regions = atlas.regionsByName();
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                Region region = entry.attachment() instanceof Attachment.Textured it && !(it instanceof Attachment.Quad)
                        ? regions.get(it.picture().regionName(0))
                        : null;
                float scale =
                        region == null ? 0 : atlas.pages().get(region.page()).scale();
                if (region != null && scale > 0) {
                    Map<String, Object> fields = fields(
                            Part.ATTACHMENT,
                            skin.name(),
                            rig.slots().get(entry.slot()).name(),
                            entry.key());
                    fields.putIfAbsent("width", (float) Math.round(region.trim().sourceWidth() / scale));
                    fields.putIfAbsent(
                            "height", (float) Math.round(region.trim().sourceHeight() / scale));
                }
            }
        }
    }

    /** As JSON spells a colour: RRGGBBAA. */
    public static String hex(Color color) {
        return HexFormat.of().toHexDigits(color.toRgba());
    }
}
