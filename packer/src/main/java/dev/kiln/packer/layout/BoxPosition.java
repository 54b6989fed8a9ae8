package dev.kiln.packer.layout;

import dev.kiln.Internal;

/** Where a rectangle went: its top left corner, and whether its width and height were exchanged. */
@Internal
public record BoxPosition(int page, int x, int y, boolean turned) {
    BoxPosition onPage(int other) {
        return new BoxPosition(other, x, y, turned);
    }
}
