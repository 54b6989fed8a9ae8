/** Files, text, JSON and binary fields: all reading and writing passes through here.  */
@NullMarked
package dev.kiln.io;

import org.jspecify.annotations.NullMarked;
