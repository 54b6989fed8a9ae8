/**
 * The one model of an animated 2D asset, as immutable records that compare by value. Space is y-up, angles are
 * degrees anticlockwise, times are seconds, and parts refer to each other by their index in the {@link Rig}.
 */
@NullMarked
package dev.kiln.rig;

import org.jspecify.annotations.NullMarked;
