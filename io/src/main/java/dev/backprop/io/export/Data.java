package dev.backprop.io.export;

import java.util.Arrays;

/** A named array of constants: weights, scales or indices. */
final class Data {
  /** What the numbers are, which sets how many digits they need. */
  enum Type {
    INDEX,
    FLOAT32,
    FLOAT64
  }

  final String name;
  final Type type;
  final double[] values;

  /** The length of a row, which for a vector is its own. */
  final int width;

  Data(String name, Type type, double[] values, int width) {
    this.name = name;
    this.type = type;
    this.values = values;
    this.width = width;
  }

  Data(String name, Type type, double[] values) {
    this(name, type, values, values.length);
  }

  static Data indices(String name, int[] indices) {
    return new Data(name, Type.INDEX, Arrays.stream(indices).asDoubleStream().toArray());
  }

  int size() {
    return values.length;
  }

  int index(int at) {
    return (int) values[at];
  }

  /** One of the numbers, with the digits that its type needs. */
  String text(int at) {
    return text(values[at], type == Type.FLOAT32);
  }

  /** Digits that read back as the same number, in a form that every format takes. */
  static String text(double value, boolean float32) {
    double rounded = float32 ? (float) value : value;
    if (rounded == Math.rint(rounded) && Math.abs(rounded) < 1e7) {
      return Long.toString((long) rounded);
    }
    return (float32 ? Float.toString((float) value) : Double.toString(value)).replace('E', 'e');
  }
}
