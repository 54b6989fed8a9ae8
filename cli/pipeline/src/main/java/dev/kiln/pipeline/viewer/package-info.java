/** Pages that play an asset in a browser, on the web player. */
@NullMarked
package dev.kiln.pipeline.viewer;

import org.jspecify.annotations.NullMarked;
