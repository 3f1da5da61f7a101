package dev.backprop.toolbox;

/**
 * A weight matrix or a bias, with how it starts and learns.
 *
 * @param initFcn what fills it in a layer that is initialised by {@code initwb}
 * @param learnFcn the rule of {@code adapt}, and of {@code trainb}, {@code trainc}, {@code trainr}
 *     and {@code trains}
 * @param learn whether training may change it
 */
public record NetWeights(Matrix values, String initFcn, Fcn learnFcn, boolean learn) {
  /** Weights that start and learn as those of {@code feedforwardnet} do. */
  public static NetWeights of(Matrix values) {
    return new NetWeights(values, "", Fcn.named("learngdm"), true);
  }

  NetWeights withValues(Matrix others) {
    return new NetWeights(others, initFcn, learnFcn, learn);
  }

  /** These weights if they have the size, or else zeros that have. */
  NetWeights sized(int rows, int columns) {
    boolean fits = values.rows() == rows && values.columns() == columns;
    return fits ? this : withValues(Matrix.zeros(rows, columns));
  }
}
