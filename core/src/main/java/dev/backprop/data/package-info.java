/** Tables of the user's own columns, and their translation to and from a network's numbers. */
@NullMarked
package dev.backprop.data;

import org.jspecify.annotations.NullMarked;
