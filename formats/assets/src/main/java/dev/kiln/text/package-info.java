/** Decoding text files, and escaping text for other syntaxes. */
@NullMarked
package dev.kiln.text;

import org.jspecify.annotations.NullMarked;
