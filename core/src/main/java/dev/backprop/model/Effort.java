package dev.backprop.model;

/** How much work an automatic fit does. It is a count, not a time, so that results repeat. */
public enum Effort {
  /** About a fifth of the normal work. */
  QUICK(0.3, 4, 2),

  NORMAL(1, 5, 5),

  /** About eight times the normal work. */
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
