package dev.backprop.io.export;

import dev.backprop.io.export.Expr.Symbol;
import dev.backprop.net.Activation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The model as equations in plain text, in the order in which they are computed. */
class Equations extends Unrolling {
  private static final int MAX_WEIGHTS = 1_000_000;

  /** With the activations, the names of functions, which no variable may have. */
  private static final String RESERVED =
      "abs exp log sqrt tanh sin cos min max pow if known median argmax clip soft_clip squared";

  /** An equation, or with no left side a remark. */
  private record Row(String left, String right) {}

  private final Program program;
  private final Identifiers names = new Identifiers();
  private final List<Row> rows = new ArrayList<>();
  private final Map<String, Data> tables = new LinkedHashMap<>();
  private final Set<String> symbols = new HashSet<>();
  private final Map<String, List<String>> given = new HashMap<>();
  private String heading = "";

  Equations(Program program) {
    Program.requireAtMost(MAX_WEIGHTS, program.weights(), "weights", "equation");
    this.program = program;
    List.of(RESERVED.split(" ", -1)).forEach(names::unique);
    Activation.all().forEach(activation -> names.unique(activation.name().replace('-', '_')));
  }

  /** A name as it is printed. */
  String symbol(String name) {
    return name;
  }

  String quote(String text) {
    return Quoting.python(text);
  }

  void begin(Lines out) {}

  void end(Lines out) {}

  void heading(Lines out, String text) {
    out.line("\n# " + text);
  }

  /** Writes a remark whose pieces are already printed. */
  void remark(Lines out, List<String> pieces) {
    out.lines("# ", Lines.wrap(pieces));
  }

  /** Our own words, as a piece of a remark. */
  String words(String text) {
    return text;
  }

  String inline(String formula) {
    return formula;
  }

  void equation(Lines out, String left, String right) {
    List<String> lines = Lines.wrap(List.of((left + " = " + right).split(" (?=[-+] )", -1)));
    out.line(lines.get(0)).lines("    ", lines.subList(1, lines.size()));
  }

  final void write(Lines out) {
    Ports ports = program.ports();
    List<String> inputs = new ArrayList<>();
    List<List<String>> legend = new ArrayList<>();
    for (Ports.Input input : ports.inputs()) {
      List<String> own = fresh(input.id(), input.width());
      inputs.addAll(own);
      List<String> pieces = new ArrayList<>(List.of(span(own), "is"));
      pieces.addAll(Legend.entry(input, this::quote));
      legend.add(pieces);
    }
    List<String> outputs =
        ports.outputs().stream().map(output -> fresh(output.id(), 1).get(0)).toList();
    given.put("outputs", outputs);
    List<List<String>> arguments = new ArrayList<>(List.of(inputs));
    if (program.isRecurrent()) {
      arguments.add(fresh("state", program.stateSize()));
      given.put("next_state", fresh("next_state", program.stateSize()));
    }
    unroll(program.forward(), arguments);

    begin(out);
    remark(out, List.of(words(Legend.title(program))));
    heading(out, "Inputs");
    legend.forEach(pieces -> remark(out, pieces));
    if (program.isRecurrent()) {
      remark(
          out,
          List.of(
              span(arguments.get(1)),
              words("start at 0; after each step they take the values of"),
              span(given.getOrDefault("next_state", List.of()))));
    }
    heading(out, "Outputs");
    for (int i = 0; i < outputs.size(); i++) {
      Ports.Output output = ports.outputs().get(i);
      remark(
          out,
          List.of(
              inline(outputs.get(i)), "is", quote(output.name()) + ":", words(output.meaning())));
    }
    for (Ports.Classes target : ports.classes()) {
      remark(
          out, List.of(quote(target.name()), words("is the label with the largest probability")));
    }
    functions(out);
    for (Row row : rows) {
      if (row.left.isEmpty()) {
        heading(out, words(row.right));
      } else {
        equation(out, row.left, row.right);
      }
    }
    end(out);
  }

  private void functions(Lines out) {
    heading(out, "Functions");
    remark(
        out,
        List.of(
            inline(function(Fn.CHOOSE, List.of("c", "a", "b"))),
            "is a where c holds, and else b."));
    remark(
        out,
        List.of(
            inline(function(Fn.KNOWN, List.of("x"))),
            "holds unless x is missing. The log is natural, and places count from 0."));
    definitions().forEach((curve, formula) -> equation(out, call(curve, List.of("z")), formula));
    tables.forEach(
        (name, data) ->
            equation(
                out,
                symbol(name),
                "["
                    + String.join(
                        ", ",
                        IntStream.range(0, data.size())
                            .mapToObj(i -> constant(data.values[i]))
                            .toList())
                    + "]"));
  }

  private String span(List<String> symbols) {
    String first = inline(symbols.get(0));
    return symbols.size() == 1 ? first : first + " to " + inline(symbols.get(symbols.size() - 1));
  }

  private List<String> fresh(String name, int count) {
    List<String> fresh = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      fresh.add(symbol(names.unique(count == 1 ? name : name + "_" + i)));
    }
    symbols.addAll(fresh);
    return fresh;
  }

  @Override
  final List<String> define(Routine owner, Routine.Assign step, List<Expr> formulas) {
    boolean main = owner.name().equals(program.forward().name());
    List<String> fixed = main ? given.get(step.target().name()) : null;
    String prefix =
        owner.name().matches(".*_\\d+") ? owner.name().replaceFirst("(.)\\D*(\\d+)", "$1$2_") : "";
    List<String> defined = new ArrayList<>();
    for (int i = 0; i < formulas.size(); i++) {
      Expr formula = formulas.get(i);
      if (fixed == null && formula instanceof Symbol same && symbols.contains(same.text())) {
        defined.add(same.text());
        continue;
      }
      if (!heading.equals(owner.name())) {
        heading = owner.name();
        rows.add(new Row("", owner.about()));
      }
      String name = prefix + step.target().name() + (formulas.size() == 1 ? "" : "_" + (i + 1));
      defined.add(fixed == null ? fresh(name, 1).get(0) : fixed.get(i));
      rows.add(new Row(defined.get(i), print(formula)));
    }
    return defined;
  }

  @Override
  final String sum(Expr.Product product, int to, List<String> source) {
    return String.join("", terms(product, to, source));
  }

  @Override
  final String reduce(Expr.Reduction how, List<String> column) {
    return switch (how) {
      case SUM -> String.join(" + ", column);
      case MEDIAN -> call("median", column);
      case LARGEST -> column.size() == 1 ? column.get(0) : call("max", column);
      case WINNER -> call("argmax", column);
    };
  }

  @Override
  final String lookup(Data table, String index) {
    tables.put(table.name, table);
    return symbol(table.name) + "[" + index + "]";
  }

  @Override
  final String function(Fn fn, List<String> arguments) {
    return call(fn == Fn.CHOOSE ? "if" : fn.usualName(), arguments);
  }
}
