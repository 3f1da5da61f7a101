package dev.backprop.series;

/** The kinds of member that compete for a share of a forecast. */
enum Family {
  SMOOTHER("the smoother", 2.5),
  LINEAR_OF_LEVELS("a linear network of the values", 0.3),
  LINEAR_OF_CHANGES("a linear network of the changes", 0.3),
  TANH_OF_LEVELS("tanh networks of the values", 0.3),
  TANH_OF_CHANGES("tanh networks of the changes", 0.2);

  final String description;

  /** Its say before any backtest, in forecasts' worth of evidence. */
  final double prior;

  Family(String description, double prior) {
    this.description = description;
    this.prior = prior;
  }

  boolean isLinear() {
    return this != TANH_OF_LEVELS && this != TANH_OF_CHANGES;
  }

  boolean readsChanges() {
    return this == LINEAR_OF_CHANGES || this == TANH_OF_CHANGES;
  }
}
