/** What TeaVM is told to change in the runtime, so that its JavaScript is exact, small and fast. */
@NullMarked
package dev.kiln.renderer.web.compiler;

import org.jspecify.annotations.NullMarked;
