package dev.backprop.io.export;

import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.NumberEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The words with which an export says what it is, what it takes and what it gives. */
final class Legend {
  private Legend() {}

  /** One line, free of the user's text: Python and editors read settings from the first lines. */
  static String title(Program program) {
    return "Exported by Backprop: " + program.summary() + ".";
  }

  /** The inputs and outputs, as the lines of a comment, with their places counted from base. */
  static List<String> lines(Program program, int base, UnaryOperator<String> quote) {
    Ports ports = program.ports();
    String markers =
        ports.markers().numbers().stream()
            .map(number -> " or " + Data.text(number, false))
            .collect(Collectors.joining());
    List<String> lines = new ArrayList<>();
    lines.add(
        ports.inputs().isEmpty()
            ? "It has no inputs."
            : "Inputs, with NaN" + markers + " for a missing value:");
    for (Ports.Input input : ports.inputs()) {
      int first = input.at() + base;
      String place = first + (input.width() == 1 ? "" : "-" + (first + input.width() - 1));
      List<String> entry = Lines.wrap(entry(input, quote));
      lines.add("  " + place + "  " + entry.get(0));
      entry.subList(1, entry.size()).forEach(more -> lines.add("     " + more));
    }
    lines.add("");
    lines.add("Outputs:");
    for (int i = 0; i < ports.outputs().size(); i++) {
      Ports.Output output = ports.outputs().get(i);
      lines.add("  " + (i + base) + "  " + quote.apply(output.name()) + ": " + output.meaning());
    }
    if (program.isRecurrent()) {
      lines.add("");
      lines.addAll(state(program));
    }
    return lines;
  }

  /** An input's name and meaning, in pieces between which a line may break. */
  static List<String> entry(Ports.Input input, UnaryOperator<String> quote) {
    List<String> pieces = new ArrayList<>(List.of(quote.apply(input.name()) + ":"));
    pieces.add(
        switch (input.kind()) {
          case NUMBER -> "a number" + range(input);
          case BOOLEAN -> "1 for true, 0 for false";
          case DATE -> "a date, as seconds since 1970 began in UTC" + range(input);
          case TIME -> "a time, as seconds since midnight" + range(input);
          case CATEGORY -> "a category, as";
          case DNA -> input.width() + " bases, each the sum of what it may be: A 1, C 2, G 4, T 8";
        });
    for (int level = 0; level < input.levels().size(); level++) {
      pieces.add(level + " for " + quote.apply(input.levels().get(level)) + ",");
    }
    if (input.kind() == Kind.CATEGORY) {
      pieces.add("-1 for any other");
    }
    return pieces;
  }

  /** The range in training, as the end of a phrase; nothing if it is unknown. */
  static String range(Ports.Input input) {
    if (!(input.encoder() instanceof NumberEncoder number)
        || input.kind() == Kind.BOOLEAN
        || !Double.isFinite(number.max() - number.min())) {
      return "";
    }
    DoubleFunction<String> text =
        switch (input.kind()) {
          case DATE -> Dates::format;
          case TIME -> Dates::formatTime;
          default -> value -> Data.text(value, false);
        };
    return "; trained on " + text.apply(number.min()) + " to " + text.apply(number.max());
  }

  static List<String> state(Program program) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "The state is " + program.stateSize() + " numbers, all 0 at the start of a sequence.");
    if (program.prime() != null) {
      lines.add("The model reads its own past outputs. To go on from a history, prime it with the");
      lines.add("last " + program.memory() + " measured steps, oldest first.");
    }
    return lines;
  }
}
