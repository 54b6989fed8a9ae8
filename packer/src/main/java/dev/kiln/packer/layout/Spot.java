package dev.kiln.packer.layout;

import dev.kiln.Internal;

/** Where a rectangle went: its top left corner, and whether its width and height were exchanged. */
@Internal
public record Spot(int page, int x, int y, boolean turned) {
    Spot onPage(int other) {
        return new Spot(other, x, y, turned);
    }
}
