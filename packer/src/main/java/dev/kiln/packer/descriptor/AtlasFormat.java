package dev.kiln.packer.descriptor;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Words;

/** The descriptor formats that Kiln writes, with what each one's engine can draw. */
public enum AtlasFormat {
    /** Spine 4. */
    SPINE("atlas", 90),
    /** Spine up to 3.8, and libGDX before 1.9.13. */
    SPINE3("atlas", 90),
    LAYA("atlas", 0),
    PIXI("json", 270),
    /** Phaser parses rotation, but draws it wrongly. */
    PHASER("json", 0),
    COCOS("plist", 270),
    STARLING("xml", 270),
    GODOT("tres", 0),
    CSS("css", 0),
    FLAX("flax", 0),
    /** The text of {@link #SPINE}, with frame indexes in place of the numbers that end names. */
    LIBGDX("atlas", 90);

    private final String extension;
    private final int turnDegrees;

    AtlasFormat(String extension, int turnDegrees) {
        this.extension = extension;
        this.turnDegrees = turnDegrees;
    }

    /** The name on the command line. */
    public String id() {
        return Words.id(this);
    }

    /** How far anticlockwise the engine expects a rotated sprite to be turned; 0 if it cannot draw one. */
    @Internal
    public int turnDegrees() {
        return turnDegrees;
    }

    @Internal
    public boolean allowsTrim() {
        return this != FLAX;
    }

    /** Whether the engine looks an animation's frames up on one page only. */
    @Internal
    public boolean playsFromOnePage() {
        return this == PIXI;
    }

    String extension() {
        return extension;
    }

    boolean hasFileForEachPage() {
        return this == PIXI || this == COCOS || this == STARLING || this == FLAX;
    }

    boolean holdsNinePatches() {
        return this == SPINE || this == SPINE3 || this == LIBGDX || this == LAYA || this == PIXI || this == PHASER;
    }

    boolean holdsPivots() {
        return this == PIXI || this == PHASER || this == COCOS || this == STARLING;
    }

    /** Whether the engine multiplies by alpha itself, whatever the page holds. */
    boolean needsStraightAlpha() {
        return this == LAYA || this == CSS || this == PHASER || this == STARLING;
    }
}
