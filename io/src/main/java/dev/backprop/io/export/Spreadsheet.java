package dev.backprop.io.export;

import dev.backprop.data.Column;
import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.NumberEncoder;
import dev.backprop.data.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/**
 * A workbook of live formulas. A case is a row: what is typed in, the answers, and then the
 * working. If that would pass the last column, the sheets are turned so that a case is a column.
 */
final class Spreadsheet {
  static final String WEIGHTS = "Weights";

  private static final int COLUMNS = 16_384;
  private static final int ROWS = 1_048_576;
  private static final int MAX_CELLS = 3_000_000;
  private static final int MAX_SLOTS = 200_000;
  private static final int LONGEST_TEXT = 32_767;
  private static final Pattern REFERENCE = Pattern.compile("\\{([<@]?)(\\d+)}");

  private final Program program;
  private final Ports ports;
  private final Formulas formulas = new Formulas();
  private final List<@Nullable Column> typed = new ArrayList<>();
  private final int cases;
  private final boolean turned;

  /** The line of the first case. Before it come the titles, and the state that it starts from. */
  private final int firstCase;

  /** How many slots are inputs and answers, and not working. */
  private int shown;

  /** Where on the sheet of weights each list starts, as a row and a column. */
  private final List<int[]> listStarts = new ArrayList<>();

  Spreadsheet(Program program, @Nullable Table table) {
    Program.requireAtMost(MAX_CELLS, program.weights(), "cells", "xlsx");
    Program.requireAtMost(MAX_SLOTS, slotsOf(program.forward()), "cells for one case", "xlsx");
    this.program = program;
    ports = program.ports();
    firstCase = program.isRecurrent() ? 2 : 1;
    cases = table == null ? (program.isRecurrent() ? program.memory() + 10 : 1) : table.rowCount();
    plan(table);
    int slots = formulas.slots.size();
    turned = slots >= COLUMNS;
    long constants = formulas.lists.stream().mapToLong(list -> list.values().size()).sum();
    Program.requireAtMost(ROWS, slots, "cells for one case", "xlsx");
    Program.requireAtMost(
        MAX_CELLS,
        (long) slots * cases + constants,
        "cells for its weights and " + cases + " cases",
        "xlsx");
    Program.requireAtMost((turned ? COLUMNS : ROWS) - firstCase, cases, "cases", "xlsx");
    placeLists();
  }

  private void plan(@Nullable Table table) {
    List<String> entries = new ArrayList<>();
    for (Ports.Input input : ports.inputs()) {
      Program.requireAtMost(LONGEST_TEXT, input.width(), "letters in a cell", "xlsx");
      entries.add(formulas.slot(input.name(), ""));
      typed.add(table == null ? example(input) : cases(input, table));
    }
    Routine prime = program.prime();
    List<String> measured = new ArrayList<>();
    for (String target : ports.outputNames().subList(0, prime == null ? 0 : ports.targetWidth())) {
      measured.add(formulas.slot(target + " measured", ""));
      typed.add(
          table == null
              ? null
              : table.find(target).filter(column -> column.kind().isNumeric()).orElse(null));
    }
    List<String> labels =
        ports.classes().stream().map(target -> formulas.slot(target.name(), "")).toList();
    List<String> outputs =
        ports.outputNames().stream().map(name -> formulas.slot(name, "")).toList();
    shown = formulas.slots.size();
    List<String> state =
        IntStream.range(0, program.stateSize())
            .mapToObj(i -> formulas.slot("state " + (i + 1), ""))
            .toList();

    List<List<String>> arguments = new ArrayList<>(List.of(raw(entries)));
    if (program.isRecurrent()) {
      arguments.add(state.stream().map(Formulas::before).toList());
    }
    List<List<String>> results = formulas.unroll(program.forward(), arguments);
    arguments.add(measured);
    List<String> primed = prime == null ? List.of() : formulas.unroll(prime, arguments).get(0);
    for (int i = 0; i < outputs.size(); i++) {
      formulas.fill(outputs.get(i), results.get(0).get(i));
    }
    for (int i = 0; i < state.size(); i++) {
      String stepped = results.get(1).get(i);
      formulas.fill(
          state.get(i),
          prime == null
              ? stepped
              : "IF(COUNT(%s)=%s,%s,%s)"
                  .formatted(Formulas.range(measured), measured.size(), primed.get(i), stepped));
    }
    for (int i = 0; i < labels.size(); i++) {
      Ports.Classes target = ports.classes().get(i);
      String range =
          Formulas.range(outputs.subList(target.at(), target.at() + target.labels().size()));
      formulas.fill(
          labels.get(i),
          "INDEX(%s,%s)"
              .formatted(formulas.list(target.name(), target.labels()), Formulas.winner(range)));
    }
  }

  private List<String> raw(List<String> entries) {
    List<String> raw = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Ports.Input input = ports.inputs().get(i);
      List<Integer> places = IntStream.rangeClosed(1, input.levels().size()).boxed().toList();
      List<String> levels =
          places.isEmpty()
              ? List.of()
              : List.of(
                  formulas.list(input.name(), input.levels()), formulas.list("place", places));
      for (int position = 0; position < input.width(); position++) {
        String title = "inputs " + (raw.size() + 1);
        raw.add(
            formulas.slot(
                title, Cells.raw(input, position, entries.get(i), levels, ports.markers())));
      }
    }
    return raw;
  }

  private static Column cases(Ports.Input input, Table table) {
    Column column = table.column(input.name());
    return column.kind() == Kind.BOOLEAN && input.kind().isNumeric()
        ? column
        : column.as(input.kind());
  }

  /** A typical value, to show what goes where. */
  private static @Nullable Column example(Ports.Input input) {
    if (input.encoder() instanceof NumberEncoder number) {
      return switch (input.kind()) {
        case DATE -> Column.dates("", Math.rint(number.fill()));
        case TIME -> Column.parse("", Dates.formatTime(Math.rint(number.fill())));
        case BOOLEAN -> Column.numbers("", Math.rint(number.fill()));
        default -> Column.numbers("", number.fill());
      };
    }
    return input.levels().isEmpty() ? null : Column.categories("", input.levels().get(0));
  }

  /**
   * Each list runs the way a case does, after its title. Turned, they fill bands of columns, the
   * longest first, since the library keeps every cell of a row up to its last.
   */
  private void placeLists() {
    List<Integer> order = new ArrayList<>();
    for (int list = 0; list < formulas.lists.size(); list++) {
      order.add(list);
      listStarts.add(new int[] {list, 0});
    }
    int rows = order.size();
    if (turned) {
      order.sort(Comparator.comparingInt(list -> -formulas.lists.get(list).values().size()));
      rows = 0;
      for (int i = 0, top = 0; i < order.size(); i++) {
        if (i % COLUMNS == 0) {
          top = rows;
          rows += formulas.lists.get(order.get(i)).values().size() + 2;
        }
        listStarts.set(order.get(i), new int[] {top, i % COLUMNS});
      }
    }
    Program.requireAtMost(ROWS, rows, "rows of weights", "xlsx");
  }

  /** The least number of slots that a routine takes, which is known before any is made. */
  private static long slotsOf(Routine routine) {
    return routine.steps().stream()
        .mapToLong(
            step ->
                step instanceof Routine.Call call
                    ? slotsOf(call.routine())
                    : step.targets().get(0).size())
        .sum();
  }

  /** Without a width for a column, the library would measure it in every row. */
  private static void setWidths(Worksheet sheet, int columns) {
    IntStream.range(0, columns).forEach(column -> sheet.width(column, 22));
  }

  void write(OutputStream out) throws IOException {
    Workbook book = new Workbook(out, "Backprop", null);
    Worksheet sheet = book.newWorksheet("Predict");
    setWidths(sheet, turned ? firstCase + cases : formulas.slots.size());
    titles(sheet);
    for (int slot = 0; slot < formulas.slots.size(); slot++) {
      fill(sheet, slot);
    }
    sheet.finish();
    weights(book.newWorksheet(WEIGHTS));
    Worksheet about = book.newWorksheet("About");
    List<String> lines = about();
    for (int row = 0; row < lines.size(); row++) {
      about.value(row, 0, Quoting.xlsx(lines.get(row)));
    }
    book.finish();
  }

  private int row(int line, int slot) {
    return turned ? slot : line;
  }

  private int column(int line, int slot) {
    return turned ? line : slot;
  }

  private void titles(Worksheet sheet) {
    for (int slot = 0; slot < formulas.slots.size(); slot++) {
      String title = formulas.slots.get(slot).title();
      sheet.value(row(0, slot), column(0, slot), Quoting.xlsx(title));
      if (slot < shown) {
        String fill = slot < typed.size() ? "FFF2CC" : "D9EAD3";
        sheet.style(row(0, slot), column(0, slot)).bold().fillColor(fill).set();
      }
    }
    sheet.freezePane(turned ? 1 : 0, turned ? 0 : 1);
  }

  private void fill(Worksheet sheet, int slot) {
    if (slot >= shown && slot < shown + program.stateSize()) {
      sheet.value(row(1, slot), column(1, slot), 0);
    }
    Column values = slot < typed.size() ? typed.get(slot) : null;
    String formula = formulas.slots.get(slot).formula();
    for (int line = firstCase; line < firstCase + cases; line++) {
      if (values != null) {
        int at = Math.min(line - firstCase, values.size() - 1);
        Cells.write(sheet, row(line, slot), column(line, slot), values, at);
      } else if (!formula.isEmpty()) {
        // The library puts a formula into the XML as it is given.
        String escaped = placed(formula, line).replace("&", "&amp;").replace("<", "&lt;");
        sheet.formula(row(line, slot), column(line, slot), escaped);
      }
    }
  }

  /** A formula with its references, which move with it when it is copied to the next case. */
  private String placed(String formula, int line) {
    return REFERENCE
        .matcher(formula)
        .replaceAll(
            reference -> {
              int index = Integer.parseInt(reference.group(2));
              if (reference.group(1).equals("@")) {
                return Matcher.quoteReplacement(listRange(index));
              }
              int from = reference.group(1).isEmpty() ? line : line - 1;
              return letters(column(from, index)) + (row(from, index) + 1);
            });
  }

  private String listRange(int list) {
    return WEIGHTS
        + "!"
        + listCell(list, 1)
        + ":"
        + listCell(list, formulas.lists.get(list).values().size());
  }

  private String listCell(int list, int place) {
    int[] start = listStarts.get(list);
    return "$" + letters(start[1] + column(0, place)) + "$" + (start[0] + row(0, place) + 1);
  }

  private static String letters(int column) {
    return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
  }

  private void weights(Worksheet sheet) throws IOException {
    int longest = formulas.lists.stream().mapToInt(list -> list.values().size()).max().orElse(0);
    setWidths(sheet, turned ? Math.min(COLUMNS, listStarts.size()) : longest + 1);
    for (int list = 0; list < listStarts.size(); list++) {
      int[] start = listStarts.get(list);
      Formulas.Constants constants = formulas.lists.get(list);
      sheet.value(start[0], start[1], Quoting.xlsx(constants.title()));
      for (int place = 1; place <= constants.values().size(); place++) {
        Object value = constants.values().get(place - 1);
        int row = start[0] + row(0, place);
        int column = start[1] + column(0, place);
        if (value instanceof Number number) {
          sheet.value(row, column, number);
        } else {
          sheet.value(row, column, Quoting.xlsx(value.toString()));
        }
      }
    }
    sheet.finish();
  }

  private List<String> about() {
    String line = turned ? "column" : "row";
    List<String> lines = new ArrayList<>(List.of(Legend.title(program)));
    lines.add(
        "On the sheet Predict, type under the yellow titles and read under the green ones. The rest is working.");
    lines.add(
        "Each %s is a %s. For more, copy the last whole %s."
            .formatted(line, program.isRecurrent() ? "time step" : "case", line));
    lines.add(
        "Leave a missing value empty. A value that cannot be read gives an error in the answers.");
    if (program.isRecurrent()) {
      lines.add("The " + line + " before the first step holds the state that it starts from.");
    }
    if (program.prime() != null) {
      lines.add(
          "Where a step's measured targets are filled in, later steps go on from them; give the last "
              + program.memory()
              + " at least.");
    }
    lines.add("");
    ports.inputs().forEach(input -> lines.add("Input " + input.name() + ": " + Cells.hint(input)));
    ports
        .outputs()
        .forEach(output -> lines.add("Output " + output.name() + ": " + output.meaning()));
    return lines;
  }
}
