package dev.backprop.model;

/** How much work an automatic fit does. It is a count, not a time, so that results repeat. */
public enum Effort {
  /** Fewer recipes, fewer folds and shorter runs. */
  QUICK(0.3, 4, 2),

  NORMAL(1, 5, 5),

  /** Twice the folds, and three times the work in each run. */
  THOROUGH(3, 10, 6);

  /** The work of one run, against the normal. */
  final double work;

  final int folds;

  /** How many recipes go on to every fold. */
  final int finalists;

  Effort(double work, int folds, int finalists) {
    this.work = work;
    this.folds = folds;
    this.finalists = finalists;
  }
}
