package dev.backprop.model;

import dev.backprop.util.BadInputException;

/** A file that cannot be loaded though it is not damaged. The message follows the file's name. */
final class Unreadable extends BadInputException {
  private static final long serialVersionUID = 1;

  Unreadable(String predicate) {
    super(predicate);
  }
}
