/** Laya's timelines, effects and scenes, played by the engine's rules. */
@NullMarked
package dev.kiln.laya.timeline;

import org.jspecify.annotations.NullMarked;
