package dev.backprop.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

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
    if (System.getProperty("java.vm.info", "").contains("emulated-client")) {
      return 0; // Only the optimising compiler makes vectors fast, and it is switched off.
    }
    int bits = Math.min(512, create("VectorProbe", IntSupplier.class, null).getAsInt());
    // Without the instruction, a fused multiply-add goes through BigDecimal. Every x86 with 256-bit
    // integer vectors has it, and so has every 64-bit ARM.
    boolean fused = bits >= 256 || (bits == 128 && System.getProperty("os.arch").equals("aarch64"));
    return fused ? bits : 0;
  }

  /** The numbers in a vector; 4 for the plain kernels, whose tile is as wide. */
  static int vectorLanes(Precision precision) {
    return BITS == 0 ? 4 : BITS / (precision == Precision.FLOAT32 ? 32 : 64);
  }

  /** The plain kernel of a family, such as {@code Tile}, for a shape if the family has them. */
  static <T> T plain(Class<T> family, Precision precision, @Nullable Object shape) {
    return create(twin(precision, family.getSimpleName()), family, shape);
  }

  /**
   * The same on vectors, if there are any. For a shape it is a fresh copy of its class, in which
   * the shape is a constant, so that the compiler makes from one source the code of each shape.
   */
  static <T> T best(Class<T> family, Precision precision, @Nullable Object shape) {
    if (BITS == 0) {
      return plain(family, precision, shape);
    }
    String name = "Vector".concat(twin(precision, family.getSimpleName()));
    if (shape == null) {
      return create(name, family, null);
    }
    String file = name.concat(".class");
    try (InputStream code = Objects.requireNonNull(Backend.class.getResourceAsStream(file))) {
      Class<?> copy =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(code.readAllBytes(), shape, true)
              .lookupClass();
      return family.cast(copy.getDeclaredConstructor().newInstance());
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("the kernel " + name + " cannot be loaded", e);
    }
  }

  /** The shape that {@link #best} gave to the class of {@code lookup}. */
  static <S> S shapeOf(MethodHandles.Lookup lookup, Class<S> type) {
    try {
      return MethodHandles.classData(lookup, ConstantDescs.DEFAULT_NAME, type);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a kernel cannot read its shape", e);
    }
  }

  private static String twin(Precision precision, String name) {
    return (precision == Precision.FLOAT32 ? "Float" : "Double").concat(name);
  }

  private static <T> T create(String name, Class<T> type, @Nullable Object shape) {
    try {
      Class<?> found = Class.forName(PACKAGE.concat(name));
      return type.cast(
          shape == null
              ? found.getDeclaredConstructor().newInstance()
              : found.getDeclaredConstructor(shape.getClass()).newInstance(shape));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the kernel " + name + " cannot be loaded", e);
    }
  }
}
