/** What the writers of baked formats share: tinted copies of images, their layout, and the report of what is lost. */
@NullMarked
package dev.kiln.bake;

import org.jspecify.annotations.NullMarked;
