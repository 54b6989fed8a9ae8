/**
 * LayaAir's timelines, effect templates, scenes, prefabs and frame lists read as rigs, and its {@code .sk} skeletons
 * read and written. Each reader plays its file by the engine's rules and keeps few keys that give the same motion.
 */
@NullMarked
package dev.kiln.laya;

import org.jspecify.annotations.NullMarked;
