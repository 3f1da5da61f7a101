/** Networks: their description, and the engine that runs them forward and backward. */
@NullMarked
package dev.backprop.net;

import org.jspecify.annotations.NullMarked;
