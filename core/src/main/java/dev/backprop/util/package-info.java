/** What every package shares. Only {@link dev.backprop.util.BadInputException} is for users. */
@NullMarked
package dev.backprop.util;

import org.jspecify.annotations.NullMarked;
