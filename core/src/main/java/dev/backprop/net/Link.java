package dev.backprop.net;

import static dev.backprop.util.Checks.require;

/**
 * A full connection into a layer, from a group of inputs or from a layer.
 *
 * @param fromInput whether {@code source} counts groups of inputs rather than layers
 * @param source the group or the layer, from 0
 * @param delay the link carries the source's value of this many steps ago
 */
public record Link(boolean fromInput, int source, int delay) {
  /** The longest delay. */
  public static final int MAX_DELAY = 100_000;

  public Link {
    require(source >= 0, "a link's source must not be negative", source);
    require(delay >= 0 && delay <= MAX_DELAY, "a delay must be from 0 to " + MAX_DELAY, delay);
  }

  /** An undelayed link from a group of inputs. */
  public static Link input(int group) {
    return new Link(true, group, 0);
  }

  /** An undelayed link from a layer. */
  public static Link layer(int index) {
    return new Link(false, index, 0);
  }

  /** The same link with another delay. */
  public Link delayed(int steps) {
    return new Link(fromInput, source, steps);
  }
}
