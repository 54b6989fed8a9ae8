/** The back end in plain Java. Not for use outside the renderer. */
@NullMarked
package dev.kiln.renderer.software;

import org.jspecify.annotations.NullMarked;
