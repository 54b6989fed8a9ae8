/** The bytes of Laya's {@code .sk} skeleton. */
@NullMarked
package dev.kiln.laya.sk;

import org.jspecify.annotations.NullMarked;
