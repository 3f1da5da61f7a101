/** Reads tables from the files that people have, and writes CSV. */
@NullMarked
package dev.backprop.io;

import org.jspecify.annotations.NullMarked;
