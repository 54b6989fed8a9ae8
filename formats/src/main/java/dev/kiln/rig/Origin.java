package dev.kiln.rig;

/**
 * What the source said about itself. It is for reports and for writing the same format again, never for posing.
 *
 * @param format such as "spine" or "laya-ani"
 * @param version as the source wrote it; may be empty
 * @param bounds x, y, width and height of the setup pose as the source declared them; empty if it did not
 */
public record Origin(String format, String version, Floats bounds) {
    public Origin(String format, String version) {
        this(format, version, Floats.EMPTY);
    }
}
