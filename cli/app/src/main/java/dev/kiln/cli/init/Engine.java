package dev.kiln.cli.init;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Words;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.pipeline.convert.TargetFormat;
import java.util.List;

/** The values of {@code --engine}, each with the formats that it loads. */
@Internal
public enum Engine {
    PIXI(AtlasFormat.PIXI, TargetFormat.SKEL),
    PHASER(AtlasFormat.PHASER, TargetFormat.SKEL),
    COCOS(AtlasFormat.COCOS, TargetFormat.SKEL),
    LAYA(AtlasFormat.LAYA, TargetFormat.LAYA_SK),
    LIBGDX(AtlasFormat.LIBGDX, TargetFormat.SKEL),
    GODOT(AtlasFormat.GODOT, TargetFormat.SKEL),
    FLAX(AtlasFormat.FLAX, TargetFormat.FLAX),
    /** Any other engine with a Spine runtime. */
    SPINE(AtlasFormat.SPINE, TargetFormat.SKEL),
    /** A game that plays {@code .kiln} files. */
    KILN(AtlasFormat.SPINE, TargetFormat.KILN);

    final AtlasFormat sprites;
    final TargetFormat skeletons;

    Engine(AtlasFormat sprites, TargetFormat skeletons) {
        this.sprites = sprites;
        this.skeletons = skeletons;
    }

    /** Lines that tell how a game loads what is built for it; none where Kiln has no player for the engine. */
    List<String> howToLoad() {
        return switch (this) {
            case PIXI ->
                List.of(
                        "In PixiJS, give a sheet's .json to Assets.load, and load a .skel with Spine's runtime.",
                        "Or remove \"to\": \"skel\" from kiln.json, and play the .kiln with the package kiln-player:",
                        "  import { KilnCharacter } from 'kiln-player/pixi';",
                        "  app.stage.addChild(new KilnCharacter(await Assets.load('hero.kiln')));");
            case LIBGDX ->
                List.of(
                        "In libGDX, load an .atlas as a TextureAtlas, and a .skel with Spine's runtime.",
                        "Or remove \"to\": \"skel\" from kiln.json, and play the .kiln with dev.kiln:kiln-gdx:",
                        "  KilnLoader.register(assets);",
                        "  assets.load(\"hero.kiln\", KilnAsset.class);");
            default -> List.of();
        };
    }

    @Override
    public String toString() {
        return Words.id(this);
    }
}
