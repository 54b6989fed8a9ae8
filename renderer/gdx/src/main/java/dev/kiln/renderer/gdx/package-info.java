/**
 * Plays a {@code .kiln} in libGDX: {@code KilnLoader} gives a {@code KilnAsset}, which makes players, and
 * {@code KilnRenderer} draws them.
 */
@NullMarked
package dev.kiln.renderer.gdx;

import org.jspecify.annotations.NullMarked;
