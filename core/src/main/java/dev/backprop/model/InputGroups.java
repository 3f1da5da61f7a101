package dev.backprop.model;

import dev.backprop.data.Encoder;
import dev.backprop.data.Encoding;

/** The inputs that stand or fall together: those of a column, or of a position in a sequence. */
final class InputGroups {
  private InputGroups() {}

  /** The group of each input, which is the place in a raw row of the value that made it. */
  static int[] of(Encoding encoding) {
    int[] groups = new int[encoding.width()];
    int input = 0;
    int first = 0;
    for (Encoder encoder : encoding.encoders()) {
      for (int i = 0; i < encoder.width(); i++) {
        groups[input++] = first + (int) ((long) i * encoder.rawWidth() / encoder.width());
      }
      first += encoder.rawWidth();
    }
    return groups;
  }
}
