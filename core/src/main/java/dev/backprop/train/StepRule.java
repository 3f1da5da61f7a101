package dev.backprop.train;

/** How a line search chooses the length of a step. */
public enum StepRule {
  /** Brackets and interpolates until the loss has fallen and its slope has flattened. */
  WOLFE,

  /** Shortens the step until the loss has fallen enough. */
  BACKTRACK
}
