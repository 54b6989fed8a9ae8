package dev.kiln.rig;

/**
 * What the source said about itself. It is for reports and for writing the same format again, never for posing.
 *
 * @param format such as "spine" or "laya-ani"
 * @param version as the source wrote it; may be empty
 * @param bounds x, y, width and height of the setup pose as the source declared them; empty if it did not
 * @param bakedRate frames a second at which it was baked from another rig, keeping only the drawn vertices; else 0
 */
public record Origin(String format, String version, Floats bounds, float bakedRate) {
    public Origin(String format, String version, Floats bounds) {
        this(format, version, bounds, 0);
    }

    public Origin(String format, String version) {
        this(format, version, Floats.EMPTY);
    }
}
