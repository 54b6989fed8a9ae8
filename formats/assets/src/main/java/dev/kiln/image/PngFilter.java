package dev.kiln.image;

/**
 * PNG's row filters, which store each byte as its difference from a guess made from the pixels to its left and above.
 * Each has a method of its own, since short loops reach the compiler sooner.
 */
final class PngFilter {
    static final int NONE = 0;
    static final int SUB = 1;
    static final int UP = 2;
    static final int AVERAGE = 3;
    static final int PAETH = 4;

    private PngFilter() {}

    /** Restores a row in place. {@code stride} is the size of a pixel in bytes. */
    static void undo(int filter, byte[] row, byte[] above, int stride) {
        switch (filter) {
            case SUB -> undoSub(row, stride);
            case UP -> undoUp(row, above);
            case AVERAGE -> undoAverage(row, above, stride);
            case PAETH -> undoPaeth(row, above, stride);
            default -> {}
        }
    }

    private static void undoSub(byte[] row, int stride) {
        for (int i = stride; i < row.length; i++) {
            row[i] += row[i - stride];
        }
    }

    private static void undoUp(byte[] row, byte[] above) {
        for (int i = 0; i < row.length; i++) {
            row[i] += above[i];
        }
    }

    private static void undoAverage(byte[] row, byte[] above, int stride) {
        for (int i = 0; i < row.length; i++) {
            int left = i < stride ? 0 : row[i - stride] & 0xff;
            row[i] = (byte) (row[i] + ((left + (above[i] & 0xff)) >> 1));
        }
    }

    private static void undoPaeth(byte[] row, byte[] above, int stride) {
        for (int i = 0; i < stride; i++) {
            row[i] += above[i];
        }
        for (int i = stride; i < row.length; i++) {
            row[i] = (byte) (row[i] + paeth(row[i - stride] & 0xff, above[i] & 0xff, above[i - stride] & 0xff));
        }
    }

    /** Writes the filtered form of a row of RGBA pixels to {@code out}, which is as long. */
    static void apply(int filter, byte[] row, byte[] above, byte[] out) {
        switch (filter) {
            case SUB -> applySub(row, out);
            case UP -> applyUp(row, above, out);
            case AVERAGE -> applyAverage(row, above, out);
            case PAETH -> applyPaeth(row, above, out);
            default -> System.arraycopy(row, 0, out, 0, row.length);
        }
    }

    private static void applySub(byte[] row, byte[] out) {
        System.arraycopy(row, 0, out, 0, 4);
        for (int i = 4; i < row.length; i++) {
            out[i] = (byte) (row[i] - row[i - 4]);
        }
    }

    private static void applyUp(byte[] row, byte[] above, byte[] out) {
        for (int i = 0; i < row.length; i++) {
            out[i] = (byte) (row[i] - above[i]);
        }
    }

    private static void applyAverage(byte[] row, byte[] above, byte[] out) {
        for (int i = 0; i < row.length; i++) {
            int left = i < 4 ? 0 : row[i - 4] & 0xff;
            out[i] = (byte) (row[i] - ((left + (above[i] & 0xff)) >> 1));
        }
    }

    private static void applyPaeth(byte[] row, byte[] above, byte[] out) {
        for (int i = 0; i < 4; i++) {
            out[i] = (byte) (row[i] - above[i]);
        }
        for (int i = 4; i < row.length; i++) {
            out[i] = (byte) (row[i] - paeth(row[i - 4] & 0xff, above[i] & 0xff, above[i - 4] & 0xff));
        }
    }

    /** The neighbour nearest to left + above - corner. Masks stand in for branches, which noisy art would defeat. */
    private static int paeth(int left, int above, int corner) {
        if (above == corner) {
            return left;
        }
        int fromLeft = Math.abs(above - corner);
        int fromAbove = Math.abs(left - corner);
        int fromCorner = Math.abs(left + above - 2 * corner);
        int aboveWins = (fromAbove - fromLeft) >> 31;
        int nearer = left ^ ((left ^ above) & aboveWins);
        int distance = fromLeft ^ ((fromLeft ^ fromAbove) & aboveWins);
        int cornerWins = (fromCorner - distance) >> 31;
        return nearer ^ ((nearer ^ corner) & cornerWins);
    }
}
