package dev.kiln.compact;

import dev.kiln.rig.Ints;

/** A field that holds a list of indexes, which mostly count upwards. */
final class IndexListCodec extends Codec {
    private final SymbolContext count = coder.field();
    private final SymbolContexts steps = new SymbolContexts(coder, 2);

    IndexListCodec(Coder coder) {
        super(coder);
    }

    Ints code(Ints given) {
        int[] indexes = coder.array(given, count.natural(given.size()));
        int expected = 0;
        boolean inRun = false;
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = steps.at(inRun ? 1 : 0).near(indexes[i], expected);
            inRun = indexes[i] == expected;
            expected = indexes[i] + 1;
        }
        return Ints.of(indexes);
    }
}
