package dev.backprop.toolbox;

/**
 * How a net's output comes back to it.
 *
 * @param input in an open loop, the input that carries the true outputs, from 0; otherwise -1
 * @param delay how many steps early the output comes, after {@code removedelay}
 */
public record Feedback(Mode mode, int input, int delay) {
  public static final Feedback NONE = new Feedback(Mode.NONE, -1, 0);

  /** MATLAB's {@code feedbackMode}. */
  public enum Mode {
    NONE,
    OPEN,
    CLOSED
  }

  boolean isOpen() {
    return mode == Mode.OPEN;
  }
}
