package dev.kiln.renderer.gdx;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.utils.Disposable;
import dev.kiln.atlas.Atlas;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Player;
import dev.kiln.pose.Tessellator;
import java.util.List;

/** A loaded {@code .kiln}: its rig and its pages' textures, which all of its players share. */
public final class KilnAsset implements Disposable {
    private final CompiledRig rig;
    private final Atlas atlas;
    private final List<Texture> pages;
    private final Tessellator tessellator;

    KilnAsset(DecodedKiln decoded) {
        rig = decoded.rig();
        atlas = decoded.atlas();
        pages = decoded.pages().stream().map(PageTextureData::upload).toList();
        tessellator = new Tessellator(rig, atlas);
    }

    /** Loads at once, on the rendering thread, for a game with no {@code AssetManager}. Dispose of it yourself. */
    public static KilnAsset load(FileHandle file) {
        return load(file, PageDecoder.DEFAULT);
    }

    public static KilnAsset load(FileHandle file, PageDecoder decoder) {
        return new KilnAsset(DecodedKiln.of(file, decoder));
    }

    /** A new character, in the default skin and the setup pose. */
    public Player createPlayer() {
        return rig.createPlayer();
    }

    public CompiledRig rig() {
        return rig;
    }

    public Atlas atlas() {
        return atlas;
    }

    /** The texture of one of the atlas's pages. Its alpha is always premultiplied. */
    public Texture page(int index) {
        return pages.get(index);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing by value would read every key.
    DrawList trianglesOf(Player player) {
        if (player.pose().rig() != rig.rig()) {
            throw new IllegalArgumentException("The player was made by another asset");
        }
        return tessellator.draw(player.pose());
    }

    @Override
    public void dispose() {
        pages.forEach(Texture::dispose);
    }
}
