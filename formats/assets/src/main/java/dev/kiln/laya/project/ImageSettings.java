package dev.kiln.laya.project;

import dev.kiln.Internal;
import dev.kiln.json.Json;
import dev.kiln.laya.node.LooseValues;
import dev.kiln.laya.node.NineSlice;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the IDE stores with an image.
 *
 * @param states how many strips it has as a button's skin; 0 to leave that to the button
 */
@Internal
public record ImageSettings(@Nullable NineSlice grid, int states) {
    static final ImageSettings NONE = new ImageSettings(null, 0);

    /** From a {@code .meta}'s importer, an atlas's frame or an entry of {@code fileconfig.json}. */
    static ImageSettings read(Json json) {
        Json grid = json.get("sizeGrid");
        String sides = grid.isArray()
                ? grid.elements().stream()
                        .map(side -> Long.toString(Math.round(LooseValues.number(side))))
                        .collect(Collectors.joining(","))
                : "";
        return new ImageSettings(
                sides.isEmpty() ? null : NineSlice.parse(sides), (int) LooseValues.number(json.get("stateNum")));
    }
}
