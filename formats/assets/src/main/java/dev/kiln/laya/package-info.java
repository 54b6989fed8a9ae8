/**
 * LayaAir's timelines, effect templates, scenes and frame lists read as rigs, and its {@code .sk} skeletons read and
 * written. The engine shows whole frames only, so each reader plays its file by the engine's rules and keeps the
 * fewest keys that give the same frames.
 */
@NullMarked
package dev.kiln.laya;

import org.jspecify.annotations.NullMarked;
