/**
 * Arithmetic: the only package that knows about vectors, threads and primitive types.
 *
 * <p>{@code Rows}, {@code Precision}, {@code Rng}, {@code UpdateRule}, {@code NormalEquations} and
 * {@code Parallel} are for users. The rest is public only for the engine, and may change.
 */
@NullMarked
package dev.backprop.kernel;

import org.jspecify.annotations.NullMarked;
