package dev.backprop.series;

/** The kinds of member that compete for a share of a forecast. */
enum Family {
  SMOOTHER("the smoother"),
  LINEAR_OF_LEVELS("a linear network of the values"),
  LINEAR_OF_CHANGES("a linear network of the changes"),
  TANH_OF_LEVELS("tanh networks of the values"),
  TANH_OF_CHANGES("tanh networks of the changes");

  static final double[] PRIOR = {6, 0.7, 0.7, 0.7, 0.4};

  final String description;

  Family(String description) {
    this.description = description;
  }

  /** Its say before any backtest, in forecasts' worth of evidence. */
  double prior() {
    return PRIOR[ordinal()];
  }

  boolean isLinear() {
    return this != TANH_OF_LEVELS && this != TANH_OF_CHANGES;
  }

  boolean readsChanges() {
    return this == LINEAR_OF_CHANGES || this == TANH_OF_CHANGES;
  }
}
