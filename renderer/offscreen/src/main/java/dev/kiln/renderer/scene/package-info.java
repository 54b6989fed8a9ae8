/** What both back ends draw from. Public only so that they can share it; not for use outside the renderer. */
@NullMarked
package dev.kiln.renderer.scene;

import org.jspecify.annotations.NullMarked;
