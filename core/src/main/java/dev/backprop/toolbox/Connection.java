package dev.backprop.toolbox;

import dev.backprop.net.Link;
import java.util.List;

/**
 * What feeds a layer from one input or one layer: an entry of {@code net.IW} or {@code net.LW}.
 *
 * @param source the input or the layer, from 0
 * @param delays the taps; the matrix has the columns of one tap after those of the one before
 */
public record Connection(boolean fromInput, int source, List<Integer> delays, NetWeights weights) {
  public Connection {
    delays = List.copyOf(delays);
  }

  Connection with(NetWeights others) {
    return new Connection(fromInput, source, delays, others);
  }

  /** The same taps, some steps later. */
  Connection delayedBy(int steps) {
    return new Connection(
        fromInput, source, delays.stream().map(delay -> delay + steps).toList(), weights);
  }

  /** The same taps and weights, on another source. */
  Connection from(boolean input, int index) {
    return new Connection(input, index, delays, weights);
  }

  boolean isFrom(boolean input, int index) {
    return fromInput == input && source == index;
  }

  int longestDelay() {
    return delays.stream().mapToInt(Integer::intValue).max().orElse(0);
  }

  List<Link> links() {
    return delays.stream().map(delay -> new Link(fromInput, source, delay)).toList();
  }
}
