package dev.backprop.model;

import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A table as a network sees it. Any number of fits, on any of its rows, share the one copy. */
record Encoded(Encoding encoding, Decoding decoding, Samples samples) {
  static Encoded of(
      Table table,
      Encoding encoding,
      Decoding decoding,
      Precision precision,
      double @Nullable [] weights) {
    Samples samples =
        Samples.of(encoding.encode(table, precision), decoding.encode(table, precision));
    return new Encoded(encoding, decoding, weights == null ? samples : samples.weighted(weights));
  }

  /** Rows as cases: each by itself or, for a network with memory, their span as one sequence. */
  Samples cases(int[] rows, Network network) {
    if (network.memory() == 0 || rows.length == 0) {
      return samples.subset(rows);
    }
    int end = rows[rows.length - 1] + 1;
    int lead = Math.min(network.memory(), end - 1);
    int start = Math.max(rows[0], lead);
    return samples.sequences(new int[] {start}, new int[] {end - start}, lead);
  }

  Member member(Network network, double[] weights) {
    return Member.of(encoding, network, weights, samples.precision(), decoding);
  }

  /** A member's outputs for every row, for {@link Predictions#of}. */
  Rows outputs(Member member, int threads) {
    return Predictions.outputs(member, samples.inputs(), threads);
  }

  /** A number that changes with any input, target or weight of these cases, or with their order. */
  static long fingerprint(Samples cases) {
    long hash = cases.count();
    for (int index = 0; index < cases.count(); index++) {
      for (int row = cases.start(index); row < cases.start(index) + cases.length(index); row++) {
        hash = 31 * hash + Arrays.hashCode(cases.inputs().row(row));
        hash = 31 * hash + Arrays.hashCode(cases.targets().row(row));
        hash = 31 * hash + Double.hashCode(cases.weight(row));
      }
    }
    return hash;
  }
}
