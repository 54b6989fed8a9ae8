package dev.kiln.pose;

/** One bone of one instance: its world, and its place among the others. {@link BoneStates} keeps it up to date. */
final class BoneState extends WorldTransform {
    final int index;
    /** The parent's world; the identity for a root. */
    final WorldTransform parent;
    /** In the setup pose. */
    final double length;
    /** Where its local starts; see {@link StateLayout}. */
    final int local;
    /** Its place in a depth-first walk. Its descendants have the places after it, up to its end. */
    final int place;

    final int end;
    /** Whether the skins let it be posed. The world of one that is not is all zeros. */
    boolean active;
    /** Whether a constraint has changed the world since the local agreed with it. */
    boolean localOutdated;
    /** The parent's world at that change. */
    final WorldTransform parentAtEdit = new WorldTransform();

    // The local x axis's direction. Most bones keep theirs from frame to frame.
    double cos = 1;
    double sin;
    private double degrees;

    BoneState(int index, WorldTransform parent, double length, int place, int subtreeSize) {
        this.index = index;
        this.parent = parent;
        this.length = length;
        local = StateLayout.bone(index);
        this.place = place;
        end = place + subtreeSize;
    }

    /** -1 for a root. */
    int parentIndex() {
        return parent instanceof BoneState bone ? bone.index : -1;
    }

    boolean isRoot() {
        return !(parent instanceof BoneState);
    }

    /** Sets {@link #cos} and {@link #sin}. */
    void setDirection(double newDegrees) {
        if (newDegrees != degrees) {
            degrees = newDegrees;
            cos = Angles.cos(newDegrees);
            sin = Angles.sin(newDegrees);
        }
    }
}
