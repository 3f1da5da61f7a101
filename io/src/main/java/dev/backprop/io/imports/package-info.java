/** Other tools' trained networks as models. Start from {@link dev.backprop.io.imports.Imports}. */
@NullMarked
package dev.backprop.io.imports;

import org.jspecify.annotations.NullMarked;
