/** Plays a {@code .sk} by the engine's rules, to read it as a rig. */
@NullMarked
package dev.kiln.laya.sk.read;

import org.jspecify.annotations.NullMarked;
