/** Arithmetic: the only package that knows about vectors, threads and primitive types. */
@NullMarked
package dev.backprop.kernel;

import org.jspecify.annotations.NullMarked;
