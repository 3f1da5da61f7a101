/**
 * Reports, each one HTML file that works offline; see {@link dev.backprop.report.Report}. They draw
 * what the library's results hold, and compute no score of their own.
 */
@NullMarked
package dev.backprop.report;

import org.jspecify.annotations.NullMarked;
