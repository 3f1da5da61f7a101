/**
 * The calls of MATLAB's shallow Neural Network Toolbox, with its names, layout and defaults. Start
 * from {@link dev.backprop.toolbox.Toolbox}.
 */
@NullMarked
package dev.backprop.toolbox;

import org.jspecify.annotations.NullMarked;
