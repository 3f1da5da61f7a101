package dev.backprop.kernel;

import java.util.function.IntSupplier;
import jdk.incubator.vector.VectorShape;

/** Asks the JVM for the width of this processor's vectors. */
final class VectorProbe implements IntSupplier {
  @Override
  public int getAsInt() {
    return VectorShape.preferredShape().vectorBitSize();
  }
}
