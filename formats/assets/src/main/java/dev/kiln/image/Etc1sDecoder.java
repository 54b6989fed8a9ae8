package dev.kiln.image;

import dev.kiln.image.BasisBits.Code;

/**
 * Decodes ETC1S from BasisLZ, as the KTX 2.0 specification lays it out. libktx could, but crashes on a damaged
 * codebook. Each block of 4 x 4 pixels names an endpoint, which gives four colours, and a selector, which picks one of
 * them for each pixel.
 */
final class Etc1sDecoder {
    /** What each intensity adds to an endpoint's colour, for the two brighter of its four; the others subtract it. */
    private static final int[][] INTENSITIES = {
        {2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}
    };

    private static final int REPEAT_PREDICTIONS = 256;
    private static final int LONG_RUN = 63;
    private static final int SHORTEST_RUN = 3;

    /** Four for each endpoint, as 0xBBGGRR. */
    private final int[] colors;

    /** Two bits for each pixel, in rows. */
    private final int[] selectors;

    private final Code predictionCode;
    private final Code endpointCode;
    private final Code selectorCode;
    private final Code runCode;
    private final int historyLength;

    Etc1sDecoder(int endpointCount, BasisBits endpoints, int selectorCount, BasisBits selectorBits, BasisBits tables) {
        colors = readEndpoints(endpointCount, endpoints);
        selectors = readSelectors(selectorCount, selectorBits);
        predictionCode = tables.code();
        endpointCode = tables.code();
        selectorCode = tables.code();
        runCode = tables.code();
        historyLength = tables.bits(13);
        tables.require(historyLength > 0);
    }

    /** Each is a difference from the one before, in a code that depends on that one's value. */
    private static int[] readEndpoints(int count, BasisBits in) {
        Code[] colorCodes = {in.code(), in.code(), in.code()};
        Code intensityCode = in.code();
        boolean grey = in.bits(1) == 1;
        int[] base = {16, 16, 16};
        int intensity = 0;
        int[] colors = new int[4 * count];
        for (int endpoint = 0; endpoint < count; endpoint++) {
            intensity = intensity + in.symbol(intensityCode) & 7;
            int[] offsets = INTENSITIES[intensity];
            for (int channel = 0; channel < 3; channel++) {
                int last = base[channel];
                base[channel] = grey && channel > 0
                        ? base[0]
                        : last + in.symbol(colorCodes[last <= 9 ? 0 : last <= 21 ? 1 : 2]) & 31;
                int value = base[channel] << 3 | base[channel] >> 2;
                for (int shade = 0; shade < 4; shade++) {
                    int offset = shade < 2 ? -offsets[1 - shade] : offsets[shade - 2];
                    colors[4 * endpoint + shade] |= Math.max(0, Math.min(255, value + offset)) << 8 * channel;
                }
            }
        }
        return colors;
    }

    private static int[] readSelectors(int count, BasisBits in) {
        // These two bits choose codebooks that no file uses.
        in.require(in.bits(2) == 0);
        Code changes = in.bits(1) == 1 ? null : in.code();
        int[] selectors = new int[count];
        for (int at = 0; at < count; at++) {
            for (int row = 0; row < 4; row++) {
                int bits = changes == null || at == 0 ? in.bits(8) : in.symbol(changes) ^ selectors[at - 1] >> 8 * row;
                selectors[at] |= (bits & 0xff) << 8 * row;
            }
        }
        return selectors;
    }

    /** Paints a slice into a picture: as opaque colour, or its green as alpha. */
    void decode(BasisBits in, Pixels picture, boolean asAlpha) {
        int columns = Ktx2.inWholeBlocks(picture.width()) / Ktx2.BLOCK;
        Slice slice = new Slice(in, columns);
        int[] above = new int[columns];
        int endpoint = 0;
        for (int row = 0; row * Ktx2.BLOCK < picture.height(); row++) {
            int aboveLeft = 0;
            for (int column = 0; column < columns; column++) {
                endpoint = switch (slice.prediction(column, row)) {
                    case 0 -> endpoint;
                    case 1 -> above[column];
                    case 2 -> aboveLeft;
                    default -> (endpoint + in.symbol(endpointCode)) % (colors.length / 4);
                };
                aboveLeft = above[column];
                above[column] = endpoint;
                paint(picture, column * Ktx2.BLOCK, row * Ktx2.BLOCK, endpoint, selectors[slice.selector()], asAlpha);
            }
        }
    }

    private void paint(Pixels picture, int left, int top, int endpoint, int selector, boolean asAlpha) {
        for (int y = 0; y < Math.min(Ktx2.BLOCK, picture.height() - top); y++) {
            for (int x = 0; x < Math.min(Ktx2.BLOCK, picture.width() - left); x++) {
                int color = colors[4 * endpoint + (selector >> 8 * y + 2 * x & 3)];
                if (asAlpha) {
                    picture.rgba()[4 * ((top + y) * picture.width() + left + x) + 3] = (byte) (color >> 8);
                } else {
                    picture.set(left + x, top + y, Integer.reverseBytes(color) | 0xff);
                }
            }
        }
    }

    /** The runs and the history of one slice. */
    private final class Slice {
        private final BasisBits in;
        /** For each pair of columns: where the endpoints of its 2 x 2 blocks come from, in two bits each. */
        private final int[] predictions;
        /** Recent selectors. One that is used again moves halfway to the front. */
        private final int[] history = new int[historyLength];

        private int nextInHistory = historyLength / 2;
        private int lastPredictions;
        private int predictionRun;
        private int selectorRun;

        Slice(BasisBits in, int columns) {
            this.in = in;
            predictions = new int[(columns + 1) / 2];
        }

        int prediction(int column, int row) {
            if ((column | row) % 2 == 0) {
                if (predictionRun == 0) {
                    int symbol = in.symbol(predictionCode);
                    predictionRun = symbol == REPEAT_PREDICTIONS ? in.groups(4) + SHORTEST_RUN : 1;
                    lastPredictions = symbol == REPEAT_PREDICTIONS ? lastPredictions : symbol;
                }
                predictionRun--;
                predictions[column / 2] = lastPredictions;
            }
            return predictions[column / 2] >> 4 * (row % 2) + 2 * (column % 2) & 3;
        }

        int selector() {
            int symbol = selectorRun > 0 ? selectors.length : in.symbol(selectorCode);
            if (symbol < selectors.length) {
                history[nextInHistory] = symbol;
                nextInHistory = nextInHistory + 1 < historyLength ? nextInHistory + 1 : historyLength / 2;
                return symbol;
            }
            int place = symbol - selectors.length;
            in.require(place <= historyLength);
            if (place == historyLength) {
                int run = in.symbol(runCode);
                selectorRun = (run == LONG_RUN ? in.groups(7) : run) + SHORTEST_RUN;
            }
            if (selectorRun > 0) {
                selectorRun--;
                return history[0];
            }
            int selector = history[place];
            history[place] = history[place / 2];
            history[place / 2] = selector;
            return selector;
        }
    }
}
