/** Trained models: how to fit one to a table, predict with it, score it, and keep it in a file. */
@NullMarked
package dev.backprop.model;

import org.jspecify.annotations.NullMarked;
