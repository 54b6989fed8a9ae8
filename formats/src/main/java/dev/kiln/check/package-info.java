@NullMarked
package dev.kiln.check;

import org.jspecify.annotations.NullMarked;
