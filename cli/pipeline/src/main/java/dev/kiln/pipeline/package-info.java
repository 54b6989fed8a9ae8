/** The supported way to convert, verify and validate from Java. The packages below do each command's work. */
@NullMarked
package dev.kiln.pipeline;

import org.jspecify.annotations.NullMarked;
