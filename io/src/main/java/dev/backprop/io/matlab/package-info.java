/** MATLAB's networks in files, and the bridge over which GNU Octave calls the toolbox. */
@NullMarked
package dev.backprop.io.matlab;

import org.jspecify.annotations.NullMarked;
