package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Precision;

/**
 * The shape of a {@link Pass}'s matrices, which have a row for each unit and a column for each
 * case.
 *
 * @param narrow whether a panel is one case, rather than a cache line of them
 * @param timed whether successive panels are time steps of the same cases, rather than more cases
 * @param dropout the chance that a hidden unit is left out
 */
record Layout(
    Precision precision, boolean narrow, boolean timed, int panels, Use use, double dropout) {
  /** What the pass is for, which decides what it keeps. */
  enum Use {
    FORWARD,
    /** Deltas, which Jacobians are made of. */
    DELTAS,
    /** Deltas, and the gradient that they add up to. */
    GRADIENT,
    /** Deltas, every sum, and the derivatives by the inputs. Only for a narrow pass. */
    EVERYTHING
  }

  Layout(Precision precision, boolean narrow, boolean timed, int panels, Use use) {
    this(precision, narrow, timed, panels, use, 0);
  }

  /** The cases in a panel. */
  int lanes() {
    return narrow ? 1 : precision.panelLanes();
  }

  boolean backward() {
    return use != Use.FORWARD;
  }

  PanelMatrix matrix(int rows) {
    return matrix(rows, 0);
  }

  PanelMatrix matrix(int rows, int lead) {
    return PanelMatrix.panels(precision, narrow, rows, lead, panels);
  }

  /** A matrix that only the backward pass needs. */
  PanelMatrix backwardMatrix(int rows, int lead) {
    return backward() ? matrix(rows, lead) : oneStep(rows);
  }

  /** A matrix whose contents are not needed after the time step that wrote them. */
  PanelMatrix scratch(int rows) {
    return timed ? oneStep(rows) : matrix(rows);
  }

  private PanelMatrix oneStep(int rows) {
    return PanelMatrix.panels(precision, narrow, rows, 0, 1).repeated();
  }

  /** A matrix with a first row of ones, which the biases multiply, above {@code rows} more. */
  PanelMatrix withOnes(int rows, int lead) {
    return PanelMatrix.withOnes(precision, narrow, rows, lead, panels);
  }
}
