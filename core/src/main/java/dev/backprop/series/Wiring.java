package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Activation;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Ready-made networks that remember their inputs. For those that feed their outputs back, NAR and
 * NARX, see {@link Narx}.
 */
public enum Wiring {
  /** The first layer sees the inputs at each lag. There is no feedback. */
  TIME_DELAY,
  /** Each hidden layer also sees its own output of the step before (Elman, 1990). */
  ELMAN,
  /** Each hidden layer also sees its own output at each lag. */
  LAYER_RECURRENT,
  /** Each layer, the output too, also sees the inputs and what every layer gave the step before. */
  FULLY_RECURRENT,
  GRU,
  LSTM;

  /** The wiring of this name, in any letter case, with or without its hyphen. */
  public static Wiring named(String name) {
    String folded = name.toUpperCase(Locale.ROOT).replaceAll("[-_ ]", "");
    for (Wiring wiring : values()) {
      if (wiring.name().replace("_", "").equals(folded)) {
        return wiring;
      }
    }
    throw new BadInputException(
        "the wiring must be one of " + Arrays.toString(values()) + ", but was '" + name + "'");
  }

  /** The lags of a wiring that takes some, unless others are given. */
  public Lags usualLags() {
    return this == TIME_DELAY
        ? Lags.range(0, 7)
        : this == LAYER_RECURRENT ? Lags.range(1, 2) : Lags.NONE;
  }

  /** The network with its usual lags. {@code sizes} runs from the inputs to the outputs. */
  public Network network(Activation output, int... sizes) {
    return network(usualLags(), output, sizes);
  }

  /**
   * The network, with tanh in its hidden layers. {@code sizes} runs from the inputs to the outputs.
   */
  public Network network(Lags lags, Activation output, int... sizes) {
    int last = sizes.length - 2;
    require(
        last >= (this == TIME_DELAY || this == FULLY_RECURRENT ? 0 : 1),
        "a " + this + " network must have a hidden layer",
        "given none");
    boolean lagged = usualLags().count() > 0;
    require(
        lagged == lags.count() > 0,
        "a " + this + " network must have " + (lagged ? "a lag" : "no lags"),
        "given " + lags.count());
    List<Layer> layers = new ArrayList<>();
    for (int index = 0; index <= last; index++) {
      Cell cell =
          index == last
              ? Cell.DENSE
              : this == GRU ? Cell.GRU : this == LSTM ? Cell.LSTM : Cell.DENSE;
      layers.add(
          new Layer(
              cell,
              sizes[index + 1],
              index == last ? output : Activation.TANH,
              true,
              links(lags, index, last)));
    }
    return new Network(List.of(sizes[0]), layers);
  }

  private List<Link> links(Lags lags, int index, int last) {
    Link before = index == 0 ? Link.input(0) : Link.layer(index - 1);
    if (this == TIME_DELAY && index == 0) {
      return lags.links(before);
    }
    List<Link> links = new ArrayList<>(List.of(before));
    if (this == FULLY_RECURRENT) {
      links.addAll(index == 0 ? List.of() : List.of(Link.input(0)));
      for (int source = 0; source <= last; source++) {
        links.add(Link.layer(source).delayed(1));
      }
    } else if (index < last && (this == ELMAN || this == LAYER_RECURRENT)) {
      links.addAll((this == ELMAN ? Lags.of(1) : lags.requireFeedback()).links(Link.layer(index)));
    }
    return links;
  }

  /** Such as {@code time-delay}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
