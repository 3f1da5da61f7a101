package dev.backprop.kernel;

import org.jspecify.annotations.Nullable;

/**
 * A kernel in its plain and its vector form, which give the same bits. Each is loaded when it is
 * first needed, and {@link Warmup} says which is to run.
 */
final class Twins<K> {
  private final Class<K> family;
  private final Precision precision;
  private final @Nullable Object shape;

  // A kernel has only final fields, so threads may find these without a lock.
  private @Nullable K first;
  private @Nullable K lasting;

  Twins(Class<K> family, Precision precision) {
    this(family, precision, null);
  }

  /** The twins of a family that has a kernel for each shape. */
  Twins(Class<K> family, Precision precision, @Nullable Object shape) {
    this.family = family;
    this.precision = precision;
    this.shape = shape;
  }

  /** The twins of each of some shapes. */
  @SuppressWarnings("unchecked") // Every element is of the family.
  static <K> Twins<K>[] forShapes(Class<K> family, Precision precision, Object... shapes) {
    Twins<K>[] all = (Twins<K>[]) new Twins<?>[shapes.length];
    for (int i = 0; i < all.length; i++) {
      all[i] = new Twins<>(family, precision, shapes[i]);
    }
    return all;
  }

  K get() {
    K kernel = lasting;
    return kernel != null ? kernel : choose();
  }

  private K choose() {
    if (Warmup.hasBegun()) {
      return loadLasting();
    }
    K kernel = first;
    if (kernel == null) {
      kernel = Backend.plain(family, precision, shape);
      first = kernel;
    }
    return kernel;
  }

  private synchronized K loadLasting() {
    K kernel = lasting;
    if (kernel == null) {
      kernel = Backend.best(family, precision, shape);
      lasting = kernel;
    }
    return kernel;
  }
}
