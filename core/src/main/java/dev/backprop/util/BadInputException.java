package dev.backprop.util;

/**
 * A file, a value or a setting that cannot be used. The message is written for the user: it names
 * the cause, the place and the remedy.
 */
public class BadInputException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
