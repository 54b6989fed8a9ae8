package dev.kiln.pipeline.convert;

import dev.kiln.diagnostic.Words;
import dev.kiln.texture.TextureFormat;

/** The values of {@code --to}. */
public enum TargetFormat {
    KILN,
    SKEL,
    SPINE_JSON,
    LAYA_SK,
    FLAX;

    Target newTarget() {
        return switch (this) {
            case KILN -> new KilnTarget();
            case SKEL, SPINE_JSON -> new SpineTarget(this == SKEL);
            case LAYA_SK -> new LayaSkTarget();
            case FLAX -> new FlaxTarget();
        };
    }

    boolean isSpine() {
        return this == SKEL || this == SPINE_JSON;
    }

    /** Whether the engine loads such pages. A .sk's page is always a PNG, and Flax's assets hold their own pixels. */
    boolean loads(TextureFormat texture) {
        return texture == TextureFormat.PNG
                || this != FLAX && (this != LAYA_SK || texture == TextureFormat.PNG8 || texture == TextureFormat.AUTO);
    }

    /** As on the command line, such as {@code laya-sk}. */
    @Override
    public String toString() {
        return Words.id(this);
    }
}
