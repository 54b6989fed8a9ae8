/** The prefabs and scenes of LayaAir 3, played by the engine's rules. */
@NullMarked
package dev.kiln.laya.prefab;

import org.jspecify.annotations.NullMarked;
