/** The clips and controllers of LayaAir 3. */
@NullMarked
package dev.kiln.laya.clip;

import org.jspecify.annotations.NullMarked;
