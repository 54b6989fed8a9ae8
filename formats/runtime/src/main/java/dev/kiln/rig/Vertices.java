package dev.kiln.rig;

/**
 * Points that are either plain, in the space of the slot's bone, or each a weighted sum over several bones.
 *
 * @param positions x, y for each vertex if plain; for each influence, in its bone's space, if weighted
 * @param influenceCounts how many influences each vertex has; empty if plain
 * @param bones with {@code weights}, one for each influence
 */
public record Vertices(Floats positions, Ints influenceCounts, Ints bones, Floats weights) {
    public static Vertices plain(Floats positions) {
        return new Vertices(positions, Ints.EMPTY, Ints.EMPTY, Floats.EMPTY);
    }

    public boolean isWeighted() {
        return !influenceCounts.isEmpty();
    }

    public int count() {
        return isWeighted() ? influenceCounts.size() : positions.size() / 2;
    }
}
