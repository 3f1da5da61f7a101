package dev.backprop.net;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;

/**
 * Networks of one wiring, each with its own weights and state, stepped together. Use it from one
 * thread at a time; for several threads, give each a population of its own.
 */
public final class Population {
  /** A member for each vector of weights. Every state is zero. */
  public Population(Network network, double[][] weights, Precision precision) {}

  /** Sets the inputs of the steps to come: a row for each member. They are zero at first. */
  public void setInputs(Rows inputs) {
    throw new UnsupportedOperationException();
  }

  /** Takes some steps, with the inputs held. */
  public void advance(int steps) {
    throw new UnsupportedOperationException();
  }

  /** Copies out the outputs of the last step: a row for each member. */
  public void readOutputs(Rows outputs) {
    throw new UnsupportedOperationException();
  }

  /** Copies out a member's state, laid out as {@link Runner} says. */
  public void readState(int member, double[] state) {
    throw new UnsupportedOperationException();
  }

  public void writeState(int member, double[] state) {
    throw new UnsupportedOperationException();
  }
}
