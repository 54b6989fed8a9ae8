/** Lays out and paints the text of labels, with no help from the system's fonts. */
@NullMarked
package dev.kiln.laya.label;

import org.jspecify.annotations.NullMarked;
