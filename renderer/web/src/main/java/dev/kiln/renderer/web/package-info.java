/** The runtime as JavaScript sees it. TeaVM compiles these classes; they do not run on a JVM. */
@NullMarked
package dev.kiln.renderer.web;

import org.jspecify.annotations.NullMarked;
