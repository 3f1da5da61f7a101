package dev.backprop.io.export;

import dev.backprop.data.Column;
import dev.backprop.data.Dates;
import java.util.List;
import org.dhatim.fastexcel.Worksheet;

/** The formulas that turn what a person types into a cell into a raw number, or "" if missing. */
final class Cells {
  /** The day 1970-01-01, as spreadsheets count. */
  private static final int EPOCH = 25_569;

  private static final double DAY = Dates.DAY;

  private Cells() {}

  /**
   * The formula for one of an input's raw numbers. What cannot be read gives an error value.
   *
   * @param levels the range of the input's levels, and then that of the numbers 1, 2, ...
   */
  static String raw(
      Ports.Input input, int position, String cell, List<String> levels, Markers markers) {
    String missing = isOneOf(cell, markers.words());
    String truth =
        "IF(%s,1,IF(%s,0,VALUE(%s)))"
            .formatted(
                isOneOf(cell, List.of("true", "yes", "t", "y")),
                isOneOf(cell, List.of("false", "no", "f", "n")),
                cell);
    return switch (input.kind()) {
      case NUMBER -> "IF(%s,\"\",VALUE(%s))".formatted(missing, cell);
      case BOOLEAN -> "IF(%s,\"\",IF(ISNUMBER(%s),%s+0,%s))".formatted(missing, cell, cell, truth);
      case DATE -> "IF(%s,\"\",ROUND((VALUE(%s)-%s)*86400,3))".formatted(missing, cell, EPOCH);
      case TIME -> "IF(%s,\"\",ROUND(VALUE(%s)*86400,3))".formatted(missing, cell);
      case CATEGORY -> {
        // EXACT, since the lookup functions ignore letter case and take * and ? as wildcards.
        String place =
            levels.isEmpty()
                ? "0"
                : "SUMPRODUCT(EXACT(%s,%s)*%s)"
                    .formatted(folded(input, levels.get(0)), folded(input, cell), levels.get(1));
        yield "IF(AND(%s=0,%s),\"\",%s-1)".formatted(place, missing, place);
      }
      case DNA ->
          "IF(LEN(TRIM(%s))=%s,FIND(SUBSTITUTE(UPPER(MID(TRIM(%s),%s,1)),\"U\",\"T\"),\"ACMGRSVTWYHKDBN\"),IF(%s,15,NA()))"
              .formatted(cell, input.width(), cell, position + 1, missing);
    };
  }

  /** Text without stray spaces and letter case, as far as that keeps the levels distinct. */
  private static String folded(Ports.Input input, String cells) {
    boolean trims =
        input.levels().stream()
            .noneMatch(level -> level.contains("  ") || !level.equals(level.strip()));
    String trimmed = trims ? "TRIM(" + cells + ")" : cells;
    return input.ignoresCase() ? "LOWER(" + trimmed + ")" : trimmed;
  }

  private static String isOneOf(String cell, List<String> words) {
    // A brace would be taken for a reference.
    String all =
        Quoting.xlsx(String.join("|", words)).replace("\"", "\"\"").replace("{", "\"&CHAR(123)&\"");
    return "ISNUMBER(FIND(\"|\"&LOWER(TRIM(%s))&\"|\",\"|%s|\"))".formatted(cell, all);
  }

  /** What a person may type for an input. */
  static String hint(Ports.Input input) {
    return switch (input.kind()) {
      case BOOLEAN -> "true or false";
      case CATEGORY -> "a category; its levels are on the sheet " + Spreadsheet.WEIGHTS;
      case DNA -> input.width() + " bases";
      default -> "a " + input.kind() + Legend.range(input);
    };
  }

  /** Writes a value of a column as the sheet holds it: a date as a day number, text as text. */
  static void write(Worksheet sheet, int row, int column, Column values, int at) {
    if (values.isMissing(at)) {
      return;
    }
    switch (values.kind()) {
      case CATEGORY, DNA -> sheet.value(row, column, Quoting.xlsx(String.valueOf(values.text(at))));
      case NUMBER, BOOLEAN -> {
        if (Double.isFinite(values.number(at))) {
          sheet.value(row, column, values.number(at));
        }
      }
      case DATE -> {
        sheet.value(row, column, values.number(at) / DAY + EPOCH);
        sheet.style(row, column).format("yyyy-mm-dd hh:mm:ss").set();
      }
      case TIME -> {
        sheet.value(row, column, values.number(at) / DAY);
        sheet.style(row, column).format("hh:mm:ss").set();
      }
    }
  }
}
