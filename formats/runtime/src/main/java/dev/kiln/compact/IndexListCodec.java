package dev.kiln.compact;

import dev.kiln.rig.Ints;

/** One place in the format that holds a list of indexes, which mostly count upwards. */
final class IndexListCodec {
    private final Coder coder;
    private final SymbolContext count;
    private final SymbolContexts steps;

    IndexListCodec(Coder coder) {
        this.coder = coder;
        this.count = coder.field();
        this.steps = new SymbolContexts(coder, 2);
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
