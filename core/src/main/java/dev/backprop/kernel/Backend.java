package dev.backprop.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.IntSupplier;

/**
 * Chooses, once, between the vector kernels and their plain twins. The vector classes are loaded by
 * name, so that nothing else needs the incubator module.
 */
public final class Backend {
  private static final String PACKAGE = "dev.backprop.kernel.";

  /** The width of a vector, or 0 for the plain kernels. */
  static final int BITS = chooseBits();

  private Backend() {}

  /** The bits in the vectors that the kernels use, or 0 if they are plain loops. */
  public static int vectorBits() {
    return BITS;
  }

  private static int chooseBits() {
    try {
      Class.forName("jdk.incubator.vector.VectorShape", false, Backend.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      return 0;
    }
    Integer asked = Integer.getInteger("backprop.vectorBits");
    if (asked != null && (asked == 0 || asked == 128 || asked == 256 || asked == 512)) {
      return asked;
    }
    int bits = Math.min(512, create("VectorProbe", IntSupplier.class).getAsInt());
    // Without the instruction, a fused multiply-add goes through BigDecimal. Every x86 with 256-bit
    // integer vectors has it, and so has every 64-bit ARM.
    boolean fused = bits >= 256 || (bits == 128 && System.getProperty("os.arch").equals("aarch64"));
    return fused ? bits : 0;
  }

  /** The numbers in a vector; 4 for the plain kernels, whose tile is as wide. */
  static int vectorLanes(Precision precision) {
    return BITS == 0 ? 4 : BITS / (precision == Precision.FLOAT32 ? 32 : 64);
  }

  /** The best kernels of a family, such as {@code Loops}, for a precision. */
  static <T> T kernels(Class<T> family, Precision precision) {
    return create((BITS == 0 ? "" : "Vector") + twin(precision, family.getSimpleName()), family);
  }

  /** The kernels of a family that has only a plain form. */
  static <T> T plainKernels(Class<T> family, Precision precision) {
    return create(twin(precision, family.getSimpleName()), family);
  }

  /**
   * A tile of some shape. A vector tile is a fresh copy of its class, with the shape as constants,
   * so that the compiler makes from one source the code of each shape.
   */
  static Tile tile(String name, Precision precision, TileShape shape) {
    try {
      if (BITS == 0) {
        return Class.forName(PACKAGE + twin(precision, "Tile"))
            .asSubclass(Tile.class)
            .getDeclaredConstructor(TileShape.class)
            .newInstance(shape);
      }
      String file = "Vector" + twin(precision, name) + ".class";
      try (InputStream code = Objects.requireNonNull(Backend.class.getResourceAsStream(file))) {
        return MethodHandles.lookup()
            .defineHiddenClassWithClassData(code.readAllBytes(), shape, true)
            .lookupClass()
            .asSubclass(Tile.class)
            .getDeclaredConstructor()
            .newInstance();
      }
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("the kernel " + name + " cannot be loaded", e);
    }
  }

  private static String twin(Precision precision, String name) {
    return (precision == Precision.FLOAT32 ? "Float" : "Double").concat(name);
  }

  private static <T> T create(String name, Class<T> type) {
    try {
      return type.cast(Class.forName(PACKAGE + name).getDeclaredConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the kernel " + name + " cannot be loaded", e);
    }
  }
}
