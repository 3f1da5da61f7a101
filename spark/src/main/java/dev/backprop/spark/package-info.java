/**
 * Spark ML stages. {@link dev.backprop.spark.BackpropRegressor} and {@link
 * dev.backprop.spark.BackpropClassifier} train on a cluster, and {@link
 * dev.backprop.spark.BackpropModel} scores DataFrames with any model.
 */
@NullMarked
package dev.backprop.spark;

import org.jspecify.annotations.NullMarked;
