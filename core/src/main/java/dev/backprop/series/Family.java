package dev.backprop.series;

/** The kinds of member that compete for a share of a forecast. */
enum Family {
  SMOOTHER("the smoother", 5, 0),
  LINEAR_OF_LEVELS("a linear network of the values", 0.3, 1),
  LINEAR_OF_CHANGES("a linear network of the changes", 0.3, 2),
  TANH_OF_LEVELS("tanh networks of the values", 0.3, 3),
  TANH_OF_CHANGES("tanh networks of the changes", 0.2, 4);

  final String description;

  /** Its say before any backtest, in forecasts' worth of evidence. */
  final double prior;

  /** Keeps its random draws apart from those of the others. */
  final long stream;

  Family(String description, double prior, long stream) {
    this.description = description;
    this.prior = prior;
    this.stream = stream;
  }

  boolean isLinear() {
    return this != TANH_OF_LEVELS && this != TANH_OF_CHANGES;
  }

  boolean readsChanges() {
    return this == LINEAR_OF_CHANGES || this == TANH_OF_CHANGES;
  }
}
