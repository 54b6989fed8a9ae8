package dev.kiln.spine.skel;

/** A byte of switches in the binary form. */
record SkelFlags(int bits) {
    /** The first switch is bit 0. */
    static SkelFlags of(boolean... switches) {
        int bits = 0;
        for (int bit = 0; bit < switches.length; bit++) {
            bits |= switches[bit] ? 1 << bit : 0;
        }
        return new SkelFlags(bits);
    }

    boolean has(int bit) {
        return (bits >> bit & 1) != 0;
    }

    /** The number in {@code width} bits from {@code bit} up. */
    int field(int bit, int width) {
        return bits >> bit & (1 << width) - 1;
    }

    SkelFlags with(int bit, boolean on) {
        return withField(bit, on ? 1 : 0);
    }

    SkelFlags withField(int bit, int value) {
        return new SkelFlags(bits | value << bit);
    }

    /** Two bits for a mix: whether it is not 0, and whether it is not 1 either and so follows as a float. */
    SkelFlags withMix(int bit, float mix) {
        return with(bit, mix != 0).with(bit + 1, mix != 0 && mix != 1);
    }
}
