package dev.backprop.train;

/** Why a run ended. */
public enum Stop {
  GOAL("the loss reached the goal"),
  EPOCHS("the last epoch was reached"),
  EVALUATIONS("the last evaluation was reached"),
  TIME("the time ran out"),
  GRADIENT("the gradient vanished"),
  /** The damping of Levenberg-Marquardt passed {@link Parameter#MU_MAX}. */
  DAMPING("no step lowered the loss, however strongly damped"),
  /** A line search or scaled conjugate gradient found no way down. */
  STEP("no step lowered the loss, however short"),
  VALIDATION("the validation loss stopped improving"),
  /** The loss moved by less than {@link Parameter#TOLERANCE}. */
  CONVERGED("the loss stopped changing"),
  /** The loss or the weights overflowed. The weights returned are from before that. */
  DIVERGED("the loss diverged; try a lower rate, or scale the data"),
  CANCELLED("the run was cancelled");

  private final String description;

  Stop(String description) {
    this.description = description;
  }

  /** The reason, as a clause for the user. */
  public String description() {
    return description;
  }
}
