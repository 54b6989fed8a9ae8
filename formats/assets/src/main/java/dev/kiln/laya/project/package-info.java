/** Finds the files of a LayaAir 3 project or published build. */
@NullMarked
package dev.kiln.laya.project;

import org.jspecify.annotations.NullMarked;
