package dev.backprop.model;

import dev.backprop.net.Samples;
import java.util.Arrays;

/** The inputs of some cases, each cut into at most 256 bins that hold about as many cases. */
final class BinnedInputs {
  static final int BINS = 256;

  /** So many cases place the cuts. */
  private static final int SAMPLE = 20_000;

  /** Values that are closer, for their size, could not be told apart in float32. */
  private static final double RESOLUTION = 1e-5;

  /** At [input][case]: how many of the input's cuts lie below the case's value. */
  final byte[][] bins;

  /** At [input][cut]: the values on either side of the cut. */
  final double[][] below;

  final double[][] above;

  BinnedInputs(Samples cases) {
    int inputs = cases.inputs().width();
    bins = new byte[inputs][cases.count()];
    below = new double[inputs][];
    above = new double[inputs][];
    float[] values = new float[cases.count()];
    float[] sorted = new float[Math.min(values.length, SAMPLE)];
    for (int input = 0; input < inputs; input++) {
      for (int i = 0; i < values.length; i++) {
        values[i] = (float) cases.inputs().get(cases.start(i), input);
      }
      for (int i = 0; i < sorted.length; i++) {
        sorted[i] = values[(int) ((long) i * values.length / sorted.length)];
      }
      Arrays.sort(sorted);
      double[] middles = cut(input, sorted);
      for (int i = 0; i < values.length; i++) {
        int place = Arrays.binarySearch(middles, values[i]);
        bins[input][i] = (byte) (place < 0 ? -place - 1 : place);
      }
    }
  }

  private double[] cut(int input, float[] sorted) {
    int[] gaps = new int[sorted.length];
    int count = 0;
    for (int i = 1; i < sorted.length; i++) {
      if (sorted[i] - sorted[i - 1] > RESOLUTION * Math.abs(sorted[i]) + Float.MIN_NORMAL * 1e9) {
        gaps[count++] = i;
      }
    }
    if (count >= BINS) {
      int all = count;
      count = 0;
      for (int i = 0, last = 0; i < all && count < BINS - 1; i++) {
        if ((long) (gaps[i] - last) * (BINS - count) >= sorted.length - last) {
          last = gaps[i];
          gaps[count++] = last;
        }
      }
    }
    double[] low = Arrays.stream(gaps, 0, count).mapToDouble(i -> sorted[i - 1]).toArray();
    double[] high = Arrays.stream(gaps, 0, count).mapToDouble(i -> sorted[i]).toArray();
    below[input] = low;
    above[input] = high;
    double[] middles = new double[count];
    Arrays.setAll(middles, cut -> (low[cut] + high[cut]) / 2);
    return middles;
  }

  int cuts(int input) {
    return below[input].length;
  }

  int bin(int input, int index) {
    return bins[input][index] & 0xFF;
  }
}
