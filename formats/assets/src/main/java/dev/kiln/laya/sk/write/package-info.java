/** Bakes a rig into a {@code .sk}. */
@NullMarked
package dev.kiln.laya.sk.write;

import org.jspecify.annotations.NullMarked;
