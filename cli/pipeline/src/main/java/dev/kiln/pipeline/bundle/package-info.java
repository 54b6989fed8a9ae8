/** Gathers finished assets for a web server: content-hashed names, and a manifest for PixiJS. */
@NullMarked
package dev.kiln.pipeline.bundle;

import org.jspecify.annotations.NullMarked;
