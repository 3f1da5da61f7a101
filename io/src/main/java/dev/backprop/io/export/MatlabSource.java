package dev.backprop.io.export;

import dev.backprop.data.Kind;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A function file for MATLAB and GNU Octave that needs no toolbox. */
final class MatlabSource extends ArraySource {
  private static final Snippets SNIPPETS = new Snippets("matlab");

  private static final Set<String> KEYWORDS =
      Set.of(
          "break case catch classdef continue do else elseif end for function global if otherwise parfor persistent return spmd switch try until while"
              .split(" ", -1));

  private final String name;

  /** The statement that expands each sparse matrix, once its constants are defined. */
  private final Map<Data, String> expansions = new HashMap<>();

  MatlabSource(Program program, String name) {
    super(program, ExportFormat.MATLAB);
    this.name = name;
  }

  @Override
  void write(Lines out) {
    List<Listing> listings = listings();
    String entry = program.prime() != null ? "prime" : program.isRecurrent() ? "step" : "predict";
    requireFreeName(listings, SNIPPETS.get(entry) + SNIPPETS.get("named"));
    out.text(SNIPPETS.get(entry + "-help").replace("$", name)).line("%");
    out.line("% " + Legend.title(program)).text(SNIPPETS.get("inputs-help"));
    out.lines("% ", Legend.lines(program, 1, Quoting::python)).line("");
    out.text("  " + SNIPPETS.get(entry).replace("$STATE", "" + program.stateSize()));
    names(out);
    for (int i = listings.size() - 1; i >= 0; i--) {
      routine(out, listings.get(i));
    }
    definitions()
        .forEach(
            (curve, formula) ->
                out.line("\nfunction y = %s(z)\n  y = %s;\nend".formatted(curve, formula)));
    out.line("").text(SNIPPETS.get("named"));
  }

  /** The file's function would hide any other of its name that the code calls. */
  private void requireFreeName(List<Listing> listings, String fixed) {
    StringBuilder code =
        new StringBuilder(fixed).append(" sparse( repelem( diff( uint8( native2unicode(");
    listings.forEach(listing -> listing.lines().forEach(code::append));
    definitions().values().forEach(code::append);
    if (KEYWORDS.contains(name) || Pattern.compile("\\b" + name + "\\(").matcher(code).find()) {
      throw new BadInputException(
          "a MATLAB function cannot be named '%s', which its own code needs; use a name such as %s_net"
              .formatted(name, name));
    }
  }

  private void names(Lines out) {
    out.line("\nfunction about = describe()");
    out.line(
        "  % Each input's name, its field in a struct, its kind, and its levels or its length.");
    out.line(ports.inputs().isEmpty() ? "  about.inputs = cell(0, 4);" : "  about.inputs = {");
    for (Ports.Input input : ports.inputs()) {
      String detail = input.kind() == Kind.CATEGORY ? cell(input.levels()) : "" + input.width();
      out.line(
          "    %s, '%s', '%s', %s"
              .formatted(Quoting.matlab(input.name()), input.id(), input.kind(), detail));
    }
    out.text(ports.inputs().isEmpty() ? "" : "  };\n");
    out.line("  about.width = " + ports.inputWidth() + ";");
    out.line("  about.outputs = " + cell(ports.outputNames()) + ";");
    out.line("  % Each class target's name, its first output, and its labels.");
    out.line("  about.classes = cell(0, 3);");
    for (Ports.Classes target : ports.classes()) {
      out.line(
          "  about.classes(end + 1, :) = {%s, %s, %s};"
              .formatted(Quoting.matlab(target.name()), target.at() + 1, cell(target.labels())));
    }
    out.line("  about.missing = " + cell(ports.markers().words()) + ";\nend");
  }

  private static String cell(List<String> texts) {
    List<String> items = new ArrayList<>();
    for (String text : texts) {
      items.add(Quoting.matlab(text) + (items.size() + 1 < texts.size() ? "," : ""));
    }
    return "{" + String.join(" ...\n      ", Lines.wrap(items)) + "}";
  }

  private void routine(Lines out, Listing listing) {
    Routine routine = listing.routine();
    out.line(
        "\nfunction %s = %s"
            .formatted(
                several(names(routine.results())),
                call(routine.name(), names(routine.parameters()))));
    out.line("  % " + routine.about());
    if (!listing.data().isEmpty()) {
      List<String> names = listing.data().stream().map(data -> data.name).toList();
      out.lines("  persistent ", Lines.wrap(names)).line("  if isempty(" + names.get(0) + ")");
      listing.data().forEach(data -> constants(out, data));
      listing.data().stream()
          .filter(expansions::containsKey)
          .forEach(data -> out.line("    " + expansions.get(data)));
      out.line("  end");
    }
    out.lines("  ", listing.lines()).line("end");
  }

  /** Indices count from 1. A row of a matrix ends at its semicolon, however many lines it takes. */
  private static void constants(Lines out, Data data) {
    out.line("    " + data.name + " = [ ...");
    Lines.wrap(
        data,
        i -> {
          String text = data.type == Data.Type.INDEX ? "" + (data.index(i) + 1) : data.text(i);
          return i + 1 == data.size() ? text : text + ((i + 1) % data.width == 0 ? ";" : ",");
        },
        line -> out.line("      " + line + " ..."));
    out.line("    ];");
  }

  private static String several(List<String> names) {
    return names.size() == 1 ? names.get(0) : "[" + String.join(", ", names) + "]";
  }

  @Override
  String commentMark() {
    return "%";
  }

  @Override
  String operator(Fn fn) {
    return fn == Fn.MULTIPLY ? " .* " : fn == Fn.DIVIDE ? " ./ " : super.operator(fn);
  }

  @Override
  String function(Fn fn, List<String> arguments) {
    return call(fn == Fn.POW ? "power" : fn == Fn.KNOWN ? "isfinite" : fn.usualName(), arguments);
  }

  @Override
  String span(int from, int to) {
    return from + 1 == to ? "" + to : (from + 1) + ":" + to;
  }

  @Override
  String columns(Vec vec, String index) {
    return vec.name() + "(:, " + index + ")";
  }

  @Override
  String lookup(String table, String index) {
    return table + "(fix(" + index + ") + 1)";
  }

  @Override
  String product(Expr.Product product, String source) {
    String weights = use(product.weights());
    if (product instanceof Expr.Sparse sparse) {
      expansions.put(
          sparse.weights(),
          "%s = sparse(repelem(1:%s, diff(%s)), %s, %s, %s, %s);"
              .formatted(
                  weights,
                  sparse.size(),
                  use(sparse.starts()),
                  use(sparse.sources()),
                  weights,
                  sparse.size(),
                  sparse.source().size()));
      return "full(" + source + " * " + weights + "')";
    }
    return source + " * " + weights + "'";
  }

  @Override
  String reduce(Expr.Reduce reduce, String source) {
    String columns =
        reduce.size() == 1
            ? source + ", 2"
            : "reshape(%s, [], %s, %s), 3".formatted(source, reduce.size(), reduce.rows());
    return switch (reduce.how()) {
      case SUM -> "sum(" + columns + ")";
      case MEDIAN -> "median(" + columns + ")";
      case LARGEST -> "max(" + source + ", [], 2)";
      case WINNER -> "winner(" + source + ") - 1";
    };
  }

  @Override
  void define(List<String> targets, List<String> parts) {
    String start = several(targets) + " = ";
    if (parts.size() == 1 || start.length() + several(parts).length() < 90) {
      emit(start + several(parts) + ";");
      return;
    }
    emit(start + "[ ...");
    for (int i = 0; i < parts.size(); i++) {
      emit("  " + parts.get(i) + (i + 1 < parts.size() ? ", ..." : "];"));
    }
  }
}
