package dev.kiln.spx;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.json.Json;
import java.util.List;
import java.util.Optional;

/**
 * What a sprite's {@code index.json} holds.
 *
 * @param pivotX with {@code pivotY}, how far the centre of every costume is moved, in units with y up
 */
record SpxSprite(
        String name,
        InitialState initial,
        double pivotX,
        double pivotY,
        List<Costume> costumes,
        List<Motion> motions,
        Location where) {
    /** Empty if its costumes are faulty. {@code prefix} goes before the names of their regions. */
    static Optional<SpxSprite> read(
            String name,
            Json json,
            String prefix,
            CostumeReader costumeReader,
            MotionRequest request,
            Diagnostics diagnostics) {
        SpxFields fields = new SpxFields(json);
        InitialState initial = InitialState.UNSET.with(fields);
        if (initial.size() == 0) {
            diagnostics.warn(
                    Rule.COSTUME_INVALID,
                    fields.get("size").location(),
                    "the sprite's size is 0, as it is when none is given, so nothing of it shows",
                    "Add \"size\": 1.");
        }
        for (String unread : List.of("animations", "spineAnim")) {
            if (fields.hasAny(unread)) {
                diagnostics.add(
                        Rule.FEATURE_DROPPED,
                        fields.get(unread).location(),
                        "\"" + unread + "\" is not read",
                        unread.equals("spineAnim")
                                ? "Give Kiln the Spine skeleton itself."
                                : "No release of Spx reads it either; move it to \"fAnimations\".");
            }
        }
        SpxFields pivot = fields.object("pivot");
        return costumeReader
                .costumesOf(fields, prefix)
                .map(costumes -> new SpxSprite(
                        name,
                        initial,
                        pivot.numberOr("x", 0),
                        pivot.numberOr("y", 0),
                        costumes,
                        new MotionReader(fields, costumes, request, diagnostics).read(),
                        json.location()));
    }
}
