/** The {@code backprop} command: each subcommand parses, calls the library and prints. */
@NullMarked
package dev.backprop.cli;

import org.jspecify.annotations.NullMarked;
