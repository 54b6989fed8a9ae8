package dev.kiln.pipeline.convert;

import dev.kiln.diagnostic.Words;

/** The values of {@code --to}. */
public enum TargetFormat {
    KILN,
    SKEL,
    LAYA_SK,
    FLAX;

    Target newTarget() {
        return switch (this) {
            case KILN -> new KilnTarget();
            case SKEL -> new SkelTarget();
            case LAYA_SK -> new LayaSkTarget();
            case FLAX -> new FlaxTarget();
        };
    }

    /** As on the command line, such as {@code laya-sk}. */
    @Override
    public String toString() {
        return Words.id(this);
    }
}
