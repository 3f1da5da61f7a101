/**
 * Minimises an {@link dev.backprop.train.Objective} with a {@link dev.backprop.train.Trainer}, in
 * the one loop of {@link dev.backprop.train.Training}.
 */
@NullMarked
package dev.backprop.train;

import org.jspecify.annotations.NullMarked;
