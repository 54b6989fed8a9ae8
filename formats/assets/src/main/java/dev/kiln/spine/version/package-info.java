/** What differs between Spine versions, for both file forms. */
@NullMarked
package dev.kiln.spine.version;

import org.jspecify.annotations.NullMarked;
