package dev.kiln.rig;

/**
 * A node of the skeleton's hierarchy.
 *
 * @param parent an earlier bone, or -1
 * @param skinRequired whether it is active only in a skin that lists it or a bone below it
 */
public record Bone(String name, int parent, float length, Local setup, Inherit inherit, boolean skinRequired) {
    /** A plain bone with no length. */
    public Bone(String name, int parent, Local setup) {
        this(name, parent, 0, setup, Inherit.NORMAL, false);
    }

    /**
     * A transform within the parent. Its x axis has the angle rotation + shearX and the length scaleX; its y axis has
     * the angle rotation + 90 + shearY and the length scaleY.
     */
    public record Local(float x, float y, float rotation, float scaleX, float scaleY, float shearX, float shearY) {
        public static final Local IDENTITY = new Local(0, 0, 0, 1, 1, 0, 0);
    }
}
