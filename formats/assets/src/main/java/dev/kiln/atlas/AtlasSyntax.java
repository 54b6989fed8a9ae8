package dev.kiln.atlas;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.text.TextEncoding;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of atlas descriptor that Kiln reads, told apart by content. */
@Internal
public enum AtlasSyntax {
    /** The text of Spine and libGDX. */
    SPINE,
    /** Also Laya's, PixiJS's, Phaser's and Aseprite's. */
    TEXTURE_PACKER,
    COCOS,
    STARLING,
    EGRET,
    DRAGONBONES;

    /** A Cocos animation has "frames" too, but as an array. */
    private static final Pattern COCOS_FRAMES = Pattern.compile("<key>frames</key>\\s*<dict>");

    /** Of a file that may be anything but JSON, from its start. */
    public static Optional<AtlasSyntax> ofText(Source head) {
        String start = TextEncoding.decodeHead(head).stripLeading();
        if (start.startsWith("<")
                && start.contains("<plist")
                && COCOS_FRAMES.matcher(start).find()) {
            return Optional.of(COCOS);
        }
        if (start.startsWith("<") && start.contains("<TextureAtlas") && start.contains("<SubTexture")) {
            return Optional.of(STARLING);
        }
        return SpineAtlas.recognizes(head) ? Optional.of(SPINE) : Optional.empty();
    }

    /** Of a document that may be anything. */
    public static Optional<AtlasSyntax> ofJson(Json root) {
        if (root.isObject() && root.get("SubTexture").isArray()) {
            return Optional.of(DRAGONBONES);
        }
        if (EgretAtlas.recognizes(root)) {
            return Optional.of(EGRET);
        }
        return JsonAtlas.recognizes(root) ? Optional.of(TEXTURE_PACKER) : Optional.empty();
    }

    /** Of a file that must be an atlas, so that some reader says what is wrong. Throws {@link AssetException}. */
    public static AtlasSyntax of(Source source) {
        return Json.startsObject(source)
                ? ofJson(Json.of(source)).orElse(TEXTURE_PACKER)
                : ofText(source).orElse(SPINE);
    }

    Atlas read(Source source, Diagnostics diagnostics, Places places) {
        return switch (this) {
            case SPINE -> new SpineAtlasReader(source, diagnostics, places).read();
            case TEXTURE_PACKER -> JsonAtlas.read(source, diagnostics, places);
            case COCOS -> CocosAtlas.read(source, diagnostics, places);
            case STARLING -> SubTextureAtlas.readStarling(source, diagnostics, places);
            case EGRET -> EgretAtlas.read(source, diagnostics, places);
            case DRAGONBONES -> SubTextureAtlas.readDragonBones(source, diagnostics, places);
        };
    }
}
