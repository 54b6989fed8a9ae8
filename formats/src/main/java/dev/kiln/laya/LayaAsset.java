package dev.kiln.laya;

import dev.kiln.atlas.Textures;
import dev.kiln.rig.Rig;

/** A rig with the images that it shows. */
public record LayaAsset(Rig rig, Textures textures) {}
