package dev.kiln.atlas;

import static dev.kiln.atlas.FrameNumbers.length;
import static dev.kiln.atlas.FrameNumbers.whole;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the JSON of an Egret sprite sheet. */
final class EgretAtlas {
    private EgretAtlas() {}

    static boolean recognizes(Json root) {
        return root.isObject()
                && root.get("file").isString()
                && root.get("frames").isObject()
                && root.get("frames").members().stream().anyMatch(frame -> frame.has("x") && frame.has("w"));
    }

    static Atlas read(Source source, Diagnostics diagnostics, Places places) {
        Json root = Json.of(source);
        List<Region> regions = new ArrayList<>();
        for (Json frame : root.get("frames").members()) {
            diagnostics.succeeds(() -> regions.add(places.put(region(frame), frame.location())));
        }
        Json file = root.get("file");
        Page page = new Page(Atlases.pageName(file.asString(), source), 0, 0, AlphaMode.STRAIGHT);
        return new Atlas(List.of(places.put(page, file.location())), regions, List.of());
    }

    private static Region region(Json frame) {
        if (!frame.has("w") || !frame.has("h")) {
            throw frame.expected("an object with \"w\" and \"h\"");
        }
        int width = length(FrameNumbers.of(frame, "w"), frame.location());
        int height = length(FrameNumbers.of(frame, "h"), frame.location());
        Region.Trim given = new Region.Trim(
                number(frame, "offX"), number(frame, "offY"), number(frame, "sourceW"), number(frame, "sourceH"));
        Region.Trim trim = FrameNumbers.holding(width, height, given);
        return new Region(
                frame.key(),
                0,
                number(frame, "x"),
                number(frame, "y"),
                width,
                height,
                frame.get("rotated").asBoolean(false) ? 270 : 0,
                trim,
                -1,
                ninePatch(frame.get("scale9grid"), trim),
                null);
    }

    private static int number(Json frame, String key) {
        return whole(FrameNumbers.of(frame, key));
    }

    /** From the middle that stretches: "x,y,width,height". */
    private static Region.@Nullable NinePatch ninePatch(Json grid, Region.Trim trim) {
        if (grid.asString("").isEmpty()) {
            return null;
        }
        int[] middle = Arrays.stream(grid.asString().split(",", -1))
                .mapToInt(part -> length(FrameNumbers.parse(grid.key(), part, grid.location()), grid.location()))
                .toArray();
        if (middle.length != 4) {
            throw grid.expected("four numbers");
        }
        int right = Math.max(0, trim.sourceWidth() - middle[0] - middle[2]);
        int bottom = Math.max(0, trim.sourceHeight() - middle[1] - middle[3]);
        return new Region.NinePatch(new Region.Insets(middle[0], right, middle[1], bottom), null);
    }
}
