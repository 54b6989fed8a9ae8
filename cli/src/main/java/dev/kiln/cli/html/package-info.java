/** What Kiln's HTML pages share. */
@NullMarked
package dev.kiln.cli.html;

import org.jspecify.annotations.NullMarked;
