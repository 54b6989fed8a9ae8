package dev.kiln.packer;

import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.Pixels;
import java.util.BitSet;

/**
 * The guides of a {@code .9.png}: a frame of one pixel, in which black runs on the top and left mark what stretches,
 * and on the bottom and right where content goes.
 */
final class NinePatches {
    private static final int BLACK = 0x000000ff;
    private static final int WHITE = 0xffffffff;

    /** Android marks optical bounds in red. */
    private static final int RED = 0xff0000ff;

    private static final Margins UNSET = new Margins(-1, -1);

    /** The pixels before and after a run. */
    private record Margins(int before, int after) {
        boolean isUnset() {
            return before < 0;
        }
    }

    private final Pixels framed;
    private final Location where;
    private final Diagnostics diagnostics;

    private NinePatches(Pixels framed, Location where, Diagnostics diagnostics) {
        this.framed = framed;
        this.where = where;
        this.diagnostics = diagnostics;
    }

    /** Throws an {@link AssetException} if the frame holds anything but guides. */
    static Region.NinePatch read(Pixels framed, Location where, Diagnostics diagnostics) {
        NinePatches guides = new NinePatches(framed, where, diagnostics);
        if (framed.width() < 3 || framed.height() < 3) {
            throw guides.invalid("a nine-patch of " + framed.width() + " x " + framed.height() + " is all guides");
        }
        Margins across = guides.run(true, 0);
        Margins down = guides.run(false, 0);
        Margins contentAcross = guides.run(true, framed.height() - 1);
        Margins contentDown = guides.run(false, framed.width() - 1);
        Margins none = new Margins(0, 0);
        return new Region.NinePatch(
                insets(across.isUnset() ? none : across, down.isUnset() ? none : down),
                contentAcross.isUnset() && contentDown.isUnset() ? null : insets(contentAcross, contentDown));
    }

    private static Region.Insets insets(Margins across, Margins down) {
        return new Region.Insets(across.before, across.after, down.before, down.after);
    }

    /** The first run along the row or column {@code line}. */
    private Margins run(boolean horizontal, int line) {
        int length = (horizontal ? framed.width() : framed.height()) - 2;
        BitSet marks = new BitSet(length);
        for (int i = 0; i < length; i++) {
            marks.set(i, horizontal ? isMark(i + 1, line) : isMark(line, i + 1));
        }
        if (marks.isEmpty()) {
            return UNSET;
        }
        int start = marks.nextSetBit(0);
        int end = marks.nextClearBit(start);
        if (end < marks.length()) {
            diagnostics.add(
                    Rule.FEATURE_DROPPED,
                    where,
                    "a guide has several runs, and atlases hold only one, so the first is used",
                    "Keep one black run on each side.");
        }
        return new Margins(start, length - end);
    }

    private boolean isMark(int x, int y) {
        int color = framed.get(x, y);
        if (color != BLACK && color != WHITE && color != RED && (color & 0xff) != 0) {
            throw invalid("the guide pixel at " + x + ", " + y + " is neither clear nor opaque black");
        }
        return color == BLACK;
    }

    private AssetException invalid(String problem) {
        return new AssetException(
                Rule.NINE_PATCH_INVALID,
                where,
                problem,
                "Draw the guides in a frame of one pixel around the picture, or take \".9\" out of the name.");
    }

    /** The picture inside a frame with the patch's guides. */
    static Pixels withGuides(Pixels picture, Region.NinePatch patch) {
        Pixels framed = new Pixels(picture.width() + 2, picture.height() + 2, picture.alpha());
        framed.paste(picture, 0, 0, picture.width(), picture.height(), 1, 1);
        draw(framed, patch.borders(), 0, 0);
        if (patch.padding() != null) {
            draw(framed, patch.padding(), framed.height() - 1, framed.width() - 1);
        }
        return framed;
    }

    private static void draw(Pixels framed, Region.Insets insets, int row, int column) {
        for (int x = insets.left(); x >= 0 && x < framed.width() - 2 - Math.max(0, insets.right()); x++) {
            framed.set(x + 1, row, BLACK);
        }
        for (int y = insets.top(); y >= 0 && y < framed.height() - 2 - Math.max(0, insets.bottom()); y++) {
            framed.set(column, y + 1, BLACK);
        }
    }
}
