package dev.kiln.laya.label;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;

/**
 * Rebuilds the TrueType outlines that WOFF2 splits into streams. Hints are dropped. Bounding boxes and side bearings
 * become 0, which leaves each outline where its points put it.
 */
final class Woff2Glyphs {
    // The flags of a composite letter's part.
    private static final int WIDE_OFFSETS = 0x01;
    private static final int ONE_SCALE = 0x08;
    private static final int MORE_PARTS = 0x20;
    private static final int TWO_SCALES = 0x40;
    private static final int MATRIX = 0x80;
    private static final int HINTED = 0x100;

    private final ByteBuffer contourCounts;
    private final ByteBuffer pointCounts;
    private final ByteBuffer flags;
    private final ByteBuffer coordinates;
    private final ByteBuffer composites;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final DataOutputStream out = new DataOutputStream(bytes);

    private Woff2Glyphs(ByteBuffer table) {
        table.position(36);
        contourCounts = next(table, table.getInt(8));
        pointCounts = next(table, table.getInt(12));
        flags = next(table, table.getInt(16));
        coordinates = next(table, table.getInt(20));
        composites = next(table, table.getInt(24));
    }

    private static ByteBuffer next(ByteBuffer table, int length) {
        ByteBuffer stream = table.slice(table.position(), length);
        table.position(table.position() + length);
        return stream;
    }

    /** Replaces the tables. Damage ends in an unchecked exception. */
    static void restore(Map<String, byte[]> tables, boolean packedAdvances) throws IOException {
        ByteBuffer table = table(tables, "glyf");
        int count = table.getChar(4);
        Woff2Glyphs glyphs = new Woff2Glyphs(table);
        ByteBuffer offsets = ByteBuffer.allocate(4 * (count + 1)).putInt(0);
        for (int glyph = 0; glyph < count; glyph++) {
            glyphs.addGlyph();
            offsets.putInt(glyphs.bytes.size());
        }
        tables.put("glyf", glyphs.bytes.toByteArray());
        tables.put("loca", offsets.array());
        // It says that the offsets have 32 bits.
        table(tables, "head").putShort(50, (short) 1);

        ByteBuffer advances = table(tables, "hmtx");
        ByteBuffer metrics = ByteBuffer.allocate(4 * count);
        for (int glyph = 0; glyph < table(tables, "hhea").getChar(34); glyph++) {
            metrics.putShort(4 * glyph, advances.getShort(packedAdvances ? 1 + 2 * glyph : 4 * glyph));
        }
        tables.put("hmtx", metrics.array());
    }

    private static ByteBuffer table(Map<String, byte[]> tables, String tag) {
        return ByteBuffer.wrap(tables.getOrDefault(tag, new byte[0]));
    }

    private void addGlyph() throws IOException {
        int contours = contourCounts.getShort();
        if (contours == 0) {
            return;
        }
        out.writeShort(contours);
        out.writeLong(0);
        if (contours < 0) {
            addComposite();
            return;
        }
        int points = 0;
        for (int contour = 0; contour < contours; contour++) {
            points += shortNumber(pointCounts);
            out.writeShort(points - 1);
        }
        out.writeShort(0);
        ByteBuffer kinds = next(flags, points);
        ByteBuffer moves = ByteBuffer.allocate(4 * points);
        for (int point = 0; point < points; point++) {
            int flag = kinds.get() & 0xff;
            out.writeByte(flag < 0x80 ? 1 : 0);
            int[] move = move(flag & 0x7f);
            moves.putShort(2 * point, (short) move[0]).putShort(2 * (points + point), (short) move[1]);
        }
        out.write(moves.array());
        shortNumber(coordinates);
    }

    /** The step from one point to the next, in one of six forms. The flag holds its signs and its high bits. */
    private int[] move(int flag) {
        int signX = (flag & 1) == 0 ? -1 : 1;
        int signY = (flag & 2) == 0 ? -1 : 1;
        int first = u8(coordinates);
        if (flag < 20) {
            int length = signX * (256 * (flag % 10 / 2) + first);
            return flag < 10 ? new int[] {0, length} : new int[] {length, 0};
        }
        if (flag < 84) {
            int high = (flag - 20) / 4;
            return new int[] {signX * (1 + 16 * (high / 4) + first / 16), signY * (1 + 16 * (high % 4) + first % 16)};
        }
        int second = u8(coordinates);
        if (flag < 120) {
            int high = (flag - 84) / 4;
            return new int[] {signX * (1 + 256 * (high / 3) + first), signY * (1 + 256 * (high % 3) + second)};
        }
        return flag < 124
                ? new int[] {signX * (16 * first + second / 16), signY * (256 * (second % 16) + u8(coordinates))}
                : new int[] {signX * (256 * first + second), signY * coordinates.getChar()};
    }

    private void addComposite() throws IOException {
        boolean hinted = false;
        int flag;
        do {
            flag = composites.getChar();
            hinted |= (flag & HINTED) != 0;
            int scales = (flag & ONE_SCALE) != 0 ? 1 : (flag & TWO_SCALES) != 0 ? 2 : (flag & MATRIX) != 0 ? 4 : 0;
            byte[] part = new byte[2 + ((flag & WIDE_OFFSETS) != 0 ? 4 : 2) + 2 * scales];
            composites.get(part);
            out.writeShort(flag & ~HINTED);
            out.write(part);
        } while ((flag & MORE_PARTS) != 0);
        if (hinted) {
            shortNumber(coordinates);
        }
    }

    /** The specification's 255UInt16. */
    private static int shortNumber(ByteBuffer stream) {
        int code = u8(stream);
        return switch (code) {
            case 253 -> stream.getChar();
            case 254 -> 506 + u8(stream);
            case 255 -> 253 + u8(stream);
            default -> code;
        };
    }

    private static int u8(ByteBuffer stream) {
        return stream.get() & 0xff;
    }
}
