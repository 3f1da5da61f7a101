package dev.backprop.io.export;

import dev.backprop.io.export.Expr.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The formulas of one case, each in a numbered slot, and the lists of constants that they read.
 * Where those lie is left open: a formula refers to slot 7 as {@code {7}}, to that of the case
 * before as {@code {<7}}, and to list 3 as {@code {@3}}.
 */
final class Formulas extends Unrolling {
  /** A sum of more terms is a SUMPRODUCT, since a formula may have only 8,192 characters. */
  private static final int MOST_TERMS = 100;

  /** A place in a case. One with no formula is typed in. */
  record Slot(String title, String formula) {}

  /** Numbers or texts in neighbouring cells. */
  record Constants(String title, List<?> values) {}

  final List<Slot> slots = new ArrayList<>();
  final List<Constants> lists = new ArrayList<>();
  private final Map<Data, String> tables = new HashMap<>();

  String slot(String title, String formula) {
    slots.add(new Slot(title, formula));
    return "{" + (slots.size() - 1) + "}";
  }

  /** Gives a slot, which was made with no formula, its formula. */
  void fill(String slot, String formula) {
    slots.set(index(slot), new Slot(slots.get(index(slot)).title, formula));
  }

  String list(String title, List<?> values) {
    lists.add(new Constants(title, values));
    return "{@" + (lists.size() - 1) + "}";
  }

  private String numbers(String title, double[] values) {
    return list(title, DoubleStream.of(values).boxed().toList());
  }

  static String before(String slot) {
    return slot.replace("{", "{<");
  }

  private static int index(String slot) {
    return Integer.parseInt(slot.substring(slot.lastIndexOf('<') < 0 ? 1 : 2, slot.length() - 1));
  }

  /** The range of slots that are neighbours, as the elements of any one vector are. */
  static String range(List<String> slots) {
    return slots.size() == 1 ? slots.get(0) : slots.get(0) + ":" + slots.get(slots.size() - 1);
  }

  @Override
  List<String> define(Routine owner, Routine.Assign step, List<Expr> formulas) {
    String title = owner.name() + " " + step.target().name();
    List<String> texts = formulas.stream().map(formula -> print(inlined(formula, title))).toList();
    return IntStream.range(0, texts.size())
        .mapToObj(i -> slot(title + (texts.size() == 1 ? "" : " " + (i + 1)), texts.get(i)))
        .toList();
  }

  /**
   * A workbook has no functions of its own. A curve may use its argument often, so that gets a
   * slot.
   */
  private Expr inlined(Expr formula, String title) {
    if (formula instanceof Expr.Op op) {
      return new Expr.Op(
          op.fn(), op.arguments().stream().map(part -> inlined(part, title)).toList());
    }
    if (!(formula instanceof Expr.Apply apply)) {
      return formula;
    }
    String argument = print(inlined(apply.argument(), title));
    String cell =
        argument.matches("\\{<?\\d+}")
            ? argument
            : slot(title + " before " + apply.curve().name(), argument);
    return inlined(apply.curve().inlined(new Symbol(cell)), title);
  }

  @Override
  String curve(Curve curve, String argument) {
    return "(" + print(curve.inlined(new Symbol("(" + argument + ")"))) + ")";
  }

  @Override
  String sum(Expr.Product product, int to, List<String> source) {
    double[] row = product.row(to);
    if (product instanceof Expr.Sparse
        && DoubleStream.of(row).filter(w -> w != 0).count() <= MOST_TERMS) {
      return String.join("", terms(product, to, source));
    }
    String weights = numbers(product.weights().name + " " + (to + 1), row);
    return product.bias().text(to) + "+SUMPRODUCT(" + weights + "," + range(source) + ")";
  }

  @Override
  String reduce(Expr.Reduction how, List<String> column) {
    boolean neighbours =
        index(column.get(column.size() - 1)) - index(column.get(0)) == column.size() - 1;
    if (!neighbours) {
      Program.requireAtMost(255, column.size(), "networks", "xlsx");
    }
    String cells = neighbours ? range(column) : String.join(",", column);
    return switch (how) {
      case SUM, MEDIAN -> how + "(" + cells + ")";
      case LARGEST -> "MAX(" + cells + ")";
      case WINNER -> winner(cells) + "-1";
    };
  }

  /** The place, from 1, of the first of the largest. */
  static String winner(String range) {
    return "MATCH(MAX(" + range + ")," + range + ",0)";
  }

  @Override
  String lookup(Data table, String index) {
    return "INDEX("
        + tables.computeIfAbsent(table, key -> numbers(table.name, table.values))
        + ","
        + index
        + "+1)";
  }

  @Override
  String operator(Fn fn) {
    return fn == Fn.EQUAL ? "=" : super.operator(fn).strip();
  }

  @Override
  String function(Fn fn, List<String> arguments) {
    String all = String.join(",", arguments);
    return switch (fn) {
      case KNOWN -> all + "<>\"\"";
      case CHOOSE -> "IF(" + all + ")";
      case LOG -> "LN(" + all + ")";
      case POW -> "POWER(" + all + ")";
      // Where a language would give infinity or 0, a spreadsheet may give an error.
      case EXP -> "EXP(MEDIAN(-700," + all + ",700))";
      default -> fn.usualName().toUpperCase(Locale.ROOT) + "(" + all + ")";
    };
  }
}
