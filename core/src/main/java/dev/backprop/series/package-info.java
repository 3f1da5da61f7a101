/**
 * Time series: {@link dev.backprop.series.Forecasting forecasters}, {@link
 * dev.backprop.series.Identification models of plants}, and {@link dev.backprop.series.Sequences
 * recurrent networks} that learn from whole sequences.
 */
@NullMarked
package dev.backprop.series;

import org.jspecify.annotations.NullMarked;
