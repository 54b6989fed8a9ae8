package dev.kiln.spx;

import dev.kiln.json.Json;

/**
 * A sprite's position and appearance when the game starts.
 *
 * @param heading degrees clockwise from up: 90 faces right
 */
record InitialState(double x, double y, double heading, double size, Style style, int costume, boolean visible) {
    /** What a sprite's picture does when its heading changes. */
    enum Style {
        NORMAL,
        LEFT_RIGHT,
        NONE
    }

    /** Go's zero values, which absent keys get. */
    static final InitialState UNSET = new InitialState(0, 0, 0, 0, Style.NORMAL, 0, false);

    /** With the keys that are there in place of its own. */
    InitialState with(SpxFields fields) {
        Json written = fields.get("rotationStyle");
        Style other =
                switch (written.asString("")) {
                    case "left-right" -> Style.LEFT_RIGHT;
                    case "none" -> Style.NONE;
                    default -> written.isAbsent() ? style : Style.NORMAL;
                };
        return new InitialState(
                fields.get("x").asDouble(x),
                fields.get("y").asDouble(y),
                fields.get("heading").asDouble(heading),
                fields.get("size").asDouble(size),
                other,
                fields.first("currentCostumeIndex", "costumeIndex").asInt(costume),
                fields.get("visible").asBoolean(visible));
    }

    InitialState shown(boolean isVisible) {
        return new InitialState(x, y, heading, size, style, costume, isVisible);
    }

    /** Whether it is drawn mirrored once it has turned by so many degrees. */
    boolean isMirrored(double turned) {
        double direction = Math.IEEEremainder(heading + turned, 360);
        return style == Style.LEFT_RIGHT && direction < 0 && direction != -180;
    }
}
