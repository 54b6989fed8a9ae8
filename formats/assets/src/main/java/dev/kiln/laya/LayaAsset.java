package dev.kiln.laya;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.rig.Rig;

/** A rig with the images that it shows. */
@Internal
public record LayaAsset(Rig rig, Textures textures) {}
