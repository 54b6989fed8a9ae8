package dev.kiln.packer.descriptor;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Words;
import dev.kiln.texture.TextureFormat;
import java.util.Optional;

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
    /** The text of {@link #SPINE} with frame indexes. A SpriteBatch draws a turned region sideways. */
    LIBGDX("atlas", 0);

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

    /** Whether the engine may map meshes onto a sprite, clear margins included. */
    @Internal
    public boolean servesMeshes() {
        return this == SPINE || this == SPINE3;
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

    boolean isText() {
        return this == SPINE || this == SPINE3 || this == LIBGDX;
    }

    boolean holdsNinePatches() {
        return isText() || this == LAYA || this == PIXI || this == PHASER;
    }

    @Internal
    public boolean holdsPivots() {
        return this == SPINE || this == LIBGDX || this == PIXI || this == PHASER || this == COCOS || this == STARLING;
    }

    /** Whether the engine can be made to draw a premultiplied page rightly. */
    @Internal
    public boolean allowsPremultiplied() {
        return isText() || this == PIXI || this == COCOS || this == GODOT;
    }

    /** Whether the engine loads such pages. With {@code AUTO}, only the kinds that it loads are tried. */
    @Internal
    public boolean loads(TextureFormat texture) {
        return switch (texture) {
            case PNG -> true;
            // A Flax atlas holds its own copy of the pixels.
            case PNG8, AUTO -> this != FLAX;
            case WEBP -> this != FLAX && this != LIBGDX && this != STARLING;
            // Spine's runtime for PixiJS loads its pages through PixiJS.
            case KTX2 -> this == PIXI || this == SPINE;
        };
    }

    /** What a game must do to draw a premultiplied page; empty if its loader learns that from the descriptor. */
    Optional<String> premultipliedAdvice() {
        return Optional.ofNullable(
                switch (this) {
                    case SPINE -> null;
                    case SPINE3 -> "Set premultipliedAlpha to true on the skeleton renderer.";
                    case LIBGDX -> "Draw after batch.setBlendFunction(GL20.GL_ONE, GL20.GL_ONE_MINUS_SRC_ALPHA).";
                    case PIXI ->
                        "Load it with Assets.load({src, data: {textureOptions: {alphaMode: 'premultiplied-alpha'}}}).";
                    case COCOS ->
                        "Cocos premultiplies a PNG as it loads, so pack with --no-premultiply; or in cocos2d-x call"
                                + " Image::setPNGPremultipliedAlphaEnabled(false) before loading, and give the sprites"
                                + " BlendFunc::ALPHA_PREMULTIPLIED.";
                    case GODOT ->
                        "Give the nodes a CanvasItemMaterial with blend_mode = BLEND_MODE_PREMULT_ALPHA, and import"
                                + " the pages with Fix Alpha Border off.";
                    case LAYA, PHASER, STARLING, CSS, FLAX ->
                        "It needs straight alpha, which it multiplies itself: leave --premultiply out.";
                });
    }
}
