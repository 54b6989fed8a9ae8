package dev.kiln.flax.bake;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.rig.Rig;
import java.util.Map;

/**
 * The assets that let Flax play a rig: a SkinnedModel, its Textures and Materials, an Animation for each clip and an
 * AnimationGraph.
 *
 * @param files the content of each file by its name, in a fixed order
 * @param looseVertices how many vertices have a bone to themselves, because four weights could not move them rightly
 * @param worstError in units, over all vertices, on and between the frames, as measured on the written files
 */
@Internal
public record FlaxCharacter(
        Map<String, byte[]> files, int modelVersion, int bones, int looseVertices, long keys, double worstError) {
    /**
     * Bakes a rig. A loss that shows is an error; other losses, and each vertex beyond the tolerance, are warnings.
     * Throws an {@link AssetException} if no character can be made of it.
     *
     * @param textures with none, no Texture or Material is written
     * @param places where the rig's parts were read
     */
    public static FlaxCharacter bake(
            Rig rig, Textures textures, Places places, FlaxSettings settings, Diagnostics diagnostics) {
        return new FlaxBaker(rig, textures, places, settings, diagnostics).bake();
    }
}
