package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import java.util.ArrayList;
import java.util.List;

/**
 * A network that predicts its outputs from lagged inputs and from its own lagged outputs: a tanh
 * layer, linear outputs and, if wanted, a linear skip past the tanh layer. Without inputs it is a
 * NAR network, and without feedback a time-delay network.
 *
 * <p>Its three forms share one vector of weights, so train it in one and run it in another.
 *
 * @param hidden the tanh units; 0 makes it linear
 */
public record Narx(
    int inputs, int outputs, Lags inputLags, Lags feedbackLags, int hidden, boolean skip) {
  public Narx {
    inputLags = inputs == 0 ? Lags.NONE : inputLags;
    feedbackLags.requireFeedback();
    require(hidden >= 0, "the number of hidden units must not be negative", hidden);
    require(inputLags.count() + feedbackLags.count() > 0, "there must be a lag", "given none");
    skip |= hidden == 0;
  }

  /** The form that feeds its own outputs back, and so runs freely on the inputs alone. */
  public Network closedLoop() {
    List<Link> taps = inputLags.links(Link.input(0));
    taps.addAll(feedbackLags.links(Link.layer(hidden == 0 ? 0 : 1)));
    return network(inputs == 0 ? List.of() : List.of(inputs), taps);
  }

  /** The form that predicts one step ahead. A row holds the inputs, then the measured outputs. */
  public Network openLoop() {
    List<Link> taps = inputLags.links(Link.input(0));
    taps.addAll(feedbackLags.links(Link.input(inputs == 0 ? 0 : 1)));
    return network(inputs == 0 ? List.of(outputs) : List.of(inputs, outputs), taps);
  }

  /** The open loop without delays, which trains fastest. A row is a {@link #window}. */
  Network overWindows() {
    return network(List.of(taps()), List.of(Link.input(0)));
  }

  private Network network(List<Integer> groups, List<Link> taps) {
    List<Layer> layers = new ArrayList<>();
    List<Link> last = new ArrayList<>();
    if (hidden > 0) {
      layers.add(Layer.dense(hidden, Activation.TANH, taps.toArray(Link[]::new)));
      last.add(Link.layer(0));
    }
    last.addAll(skip ? taps : List.of());
    layers.add(Layer.dense(outputs, Activation.LINEAR, last.toArray(Link[]::new)));
    return new Network(groups, layers);
  }

  /** The longest lag. */
  public int memory() {
    return Math.max(inputLags.longest(), feedbackLags.longest());
  }

  Narx withHidden(int units) {
    return new Narx(inputs, outputs, inputLags, feedbackLags, units, skip);
  }

  /** The number of lagged values: first the inputs' lag by lag, and then the outputs'. */
  int taps() {
    return feedbackTap(feedbackLags.count(), 0);
  }

  int inputTap(int lagIndex, int input) {
    return lagIndex * inputs + input;
  }

  int feedbackTap(int lagIndex, int output) {
    return inputLags.count() * inputs + lagIndex * outputs + output;
  }

  /** The lagged values that predict a step. */
  double[] window(Signals run, int step) {
    double[] window = new double[taps()];
    for (int i = 0; i < inputLags.count(); i++) {
      System.arraycopy(
          run.inputs[step - inputLags.steps().get(i)], 0, window, inputTap(i, 0), inputs);
    }
    for (int i = 0; i < feedbackLags.count(); i++) {
      System.arraycopy(
          run.targets[step - feedbackLags.steps().get(i)], 0, window, feedbackTap(i, 0), outputs);
    }
    return window;
  }

  /** The output layer's weights: from the hidden units, and then from the taps. */
  Block outputBlock() {
    List<Block> blocks = overWindows().blocks();
    return blocks.get(blocks.size() - 1);
  }
}
