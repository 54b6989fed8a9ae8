package dev.kiln.laya.node;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import dev.kiln.image.Resampler;
import dev.kiln.io.Limit;
import java.util.List;
import java.util.stream.Stream;

/** The borders of a picture that keep their size when it is stretched, and whether the rest repeats instead. */
@Internal
public record NineSlice(int top, int right, int bottom, int left, boolean repeats) {
    private static final int DEFAULT_BORDER = 4;

    /** From a sizeGrid: "top,right,bottom,left", then perhaps 1 to repeat. */
    public static NineSlice parse(String sizeGrid) {
        int[] values = {DEFAULT_BORDER, DEFAULT_BORDER, DEFAULT_BORDER, DEFAULT_BORDER, 0};
        String[] written = sizeGrid.split(",", -1);
        for (int i = 0; i < Math.min(values.length, written.length); i++) {
            values[i] =
                    (int) Math.max(0, Math.min(Limit.IMAGE_SIDE.most(), Math.round(LooseValues.number(written[i]))));
        }
        return new NineSlice(values[0], values[1], values[2], values[3], values[4] != 0);
    }

    /** The picture at another size. */
    Pixels stretch(Pixels source, int width, int height) {
        Pixels result = new Pixels(width, height, source.alpha());
        for (Band row : bands(top, bottom, source.height(), height)) {
            for (Band column : bands(left, right, source.width(), width)) {
                Pixels piece = source.crop(column.from, row.from, column.length, row.length);
                if (!repeats) {
                    piece = Resampler.resize(piece, column.span, row.span);
                }
                for (int y = 0; y < row.span; y += piece.height()) {
                    for (int x = 0; x < column.span; x += piece.width()) {
                        int columns = Math.min(piece.width(), column.span - x);
                        int rows = Math.min(piece.height(), row.span - y);
                        result.paste(piece, 0, 0, columns, rows, column.to + x, row.to + y);
                    }
                }
            }
        }
        return result;
    }

    /** Along one axis, {@code length} pixels of the source at {@code from} fill {@code span} pixels at {@code to}. */
    private record Band(int from, int length, int to, int span) {}

    /** Where the borders do not fit, the far one is cut short. */
    private static List<Band> bands(int nearBorder, int farBorder, int source, int size) {
        int near = Math.min(nearBorder, source - 1);
        int far = Math.min(farBorder, source - 1 - near);
        int nearShown = Math.min(near, size);
        int farShown = Math.min(far, size - nearShown);
        return Stream.of(
                        new Band(0, nearShown, 0, nearShown),
                        new Band(near, source - near - far, near, size - nearShown - farShown),
                        new Band(source - far, farShown, size - farShown, farShown))
                .filter(band -> band.span > 0)
                .toList();
    }

    @Override
    public String toString() {
        return top + "," + right + "," + bottom + "," + left + (repeats ? ",1" : "");
    }
}
