/** Errors and argument checks that every package shares. */
@NullMarked
package dev.backprop.util;

import org.jspecify.annotations.NullMarked;
