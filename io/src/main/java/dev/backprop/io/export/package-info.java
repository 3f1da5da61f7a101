/**
 * Writes a model for other tools; {@link dev.backprop.io.export.Export} is the way in.
 *
 * <p>{@code Lowering} turns a model into a {@code Program} of a few operations on vectors. Each
 * format prints that program, and knows nothing of layers, encoders or ensembles.
 */
@NullMarked
package dev.backprop.io.export;

import org.jspecify.annotations.NullMarked;
