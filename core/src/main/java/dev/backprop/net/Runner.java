package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Transfers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a network one case or one time step at a time, and keeps its state between steps. A step
 * allocates nothing. Use it from one thread at a time.
 *
 * <p>The state is, in order: for each group of inputs and then each layer, the past values that a
 * delayed link reads, newest first; and after a layer's past outputs, its cell state if it is an
 * LSTM. A leaky layer's newest output follows from its potentials {@code s}, which stand in its
 * place.
 */
public final class Runner {
  private final Network network;
  private final Precision precision;
  private final Timeline timeline;
  private final Pass pass;
  private Weights weights;
  private boolean sharesWeights;
  private @Nullable Sensitivity sensitivity;

  /** A runner whose weights and state are zero. */
  public Runner(Network network, Precision precision) {
    this(network, precision, new Weights(network, precision));
    sharesWeights = false;
  }

  Runner(Network network, Precision precision, Weights shared) {
    this.network = network;
    this.precision = precision;
    timeline = new Timeline(network, precision, true, Layout.Use.FORWARD);
    pass = timeline.pass;
    weights = shared;
    sharesWeights = true;
  }

  public void setWeights(double[] weights) {
    if (sharesWeights) {
      this.weights = new Weights(network, precision);
      sharesWeights = false;
    }
    this.weights.load(weights);
  }

  public void step(double[] inputs, double[] outputs) {
    checkLengths(inputs.length, outputs.length);
    int panel = timeline.next();
    Transfers.write(pass.inputs.values, panel, inputs);
    timeline.step(weights);
    Transfers.read(pass.outputs(), panel, outputs);
  }

  public void step(float[] inputs, float[] outputs) {
    checkLengths(inputs.length, outputs.length);
    int panel = timeline.next();
    Transfers.write(pass.inputs.values, panel, inputs);
    timeline.step(weights);
    Transfers.read(pass.outputs(), panel, outputs);
  }

  private void checkLengths(int inputs, int outputs) {
    if (inputs != pass.inputs.values.rows()) {
      require(false, "the number of inputs must be " + network.inputs(), inputs);
    }
    if (outputs != pass.outputs().rows()) {
      require(false, "the number of outputs must be " + network.outputs(), outputs);
    }
  }

  /** Takes in one row of history, as {@link Samples#sequences} does its lead. */
  public void prime(double[] inputs, double[] targets) {
    checkLengths(inputs.length, targets.length);
    int panel = timeline.next();
    Transfers.write(pass.inputs.values, panel, inputs);
    for (Signal signal : pass.signals) {
      signal.values.clear(panel);
      if (signal != pass.output && signal.depth() > 1) {
        signal.values.clear(panel - 1); // Only a leaky layer's newest output is f(0).
      }
    }
    pass.refresh(panel);
    Transfers.write(pass.outputs(), panel, targets);
    Batch.zeroMissing(pass.outputs(), panel);
    timeline.skip();
  }

  /** Copies out what a layer gave in the last step. */
  public void readLayer(int layer, double[] outputs) {
    Transfers.read(pass.layers[layer].output.values, timeline.last(), outputs);
  }

  /** Sets the state to zero. */
  public void reset() {
    timeline.reset();
  }

  public int stateSize() {
    return timeline.stateSize;
  }

  /** What the numbers of the state are, in order. */
  public List<StatePart> stateParts() {
    List<StatePart> parts = new ArrayList<>();
    for (Timeline.Place place : timeline.places) {
      parts.add(place.part());
    }
    return parts;
  }

  public void readState(double[] state) {
    timeline.readState(0, state);
  }

  public void writeState(double[] state) {
    timeline.writeState(0, state);
  }

  /** Writes d next[i] / d state[j] at [i][j], for a step with these inputs. It takes no step. */
  public void stateJacobian(double[] inputs, double[][] jacobian) {
    rehearse(inputs).ofState(weights, jacobian);
  }

  /** Writes d output[i] / d input[j] at [i][j], for a step with these inputs. It takes no step. */
  public void inputJacobian(double[] inputs, double[][] jacobian) {
    rehearse(inputs).ofOutputs(weights, jacobian);
  }

  private Sensitivity rehearse(double[] inputs) {
    checkLengths(inputs.length, network.outputs());
    if (sensitivity == null) {
      sensitivity = new Sensitivity(network, precision);
    }
    sensitivity.rehearse(timeline, weights, inputs);
    return sensitivity;
  }
}
