package dev.backprop.data;

import java.util.List;

/** The storage behind a column. A missing cell is NaN. */
abstract sealed class Cells {
  abstract int size();

  abstract double get(int row);

  abstract Cells pick(int[] rows);

  /** Copies {@code count} cells, from row {@code from}, to the start of {@code into}. */
  void read(int from, int count, double[] into) {
    for (int i = 0; i < count; i++) {
      into[i] = get(from + i);
    }
  }

  static final class Doubles extends Cells {
    private final double[] values;

    Doubles(double[] values) {
      this.values = values;
    }

    @Override
    int size() {
      return values.length;
    }

    @Override
    double get(int row) {
      return values[row];
    }

    @Override
    void read(int from, int count, double[] into) {
      System.arraycopy(values, from, into, 0, count);
    }

    @Override
    Cells pick(int[] rows) {
      double[] picked = new double[rows.length];
      for (int i = 0; i < rows.length; i++) {
        picked[i] = values[rows[i]];
      }
      return new Doubles(picked);
    }
  }

  /** Whole numbers from 0 to 255. */
  static final class Bytes extends Cells {
    private final byte[] values;

    Bytes(byte[] values) {
      this.values = values;
    }

    @Override
    int size() {
      return values.length;
    }

    @Override
    double get(int row) {
      return values[row] & 0xff;
    }

    @Override
    void read(int from, int count, double[] into) {
      for (int i = 0; i < count; i++) {
        into[i] = values[from + i] & 0xff;
      }
    }

    @Override
    Cells pick(int[] rows) {
      byte[] picked = new byte[rows.length];
      for (int i = 0; i < rows.length; i++) {
        picked[i] = values[rows[i]];
      }
      return new Bytes(picked);
    }
  }

  /** Text, as indices into its distinct values, with -1 for missing. */
  static final class Codes extends Cells {
    final int[] codes;
    final List<String> levels;

    Codes(int[] codes, List<String> levels) {
      this.codes = codes;
      this.levels = List.copyOf(levels);
    }

    @Override
    int size() {
      return codes.length;
    }

    @Override
    double get(int row) {
      return codes[row] < 0 ? Double.NaN : codes[row];
    }

    @Override
    Cells pick(int[] rows) {
      int[] picked = new int[rows.length];
      for (int i = 0; i < rows.length; i++) {
        picked[i] = codes[rows[i]];
      }
      return new Codes(picked, levels);
    }
  }
}
