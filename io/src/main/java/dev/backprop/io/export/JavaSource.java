package dev.backprop.io.export;

import dev.backprop.data.Kind;
import dev.backprop.io.export.Expr.Read;
import dev.backprop.io.export.Expr.Reduction;
import java.util.ArrayList;
import java.util.List;

/**
 * One class of Java 8. Each routine is a nested class that holds its own constants, so the limits
 * on a class apply to one network and not to an ensemble.
 */
final class JavaSource extends LoopSource {
  /** A statement takes under 60 bytes, and a method may have 65,535. */
  private static final int MAX_STATEMENTS = 1_000;

  /** More places than this get no constants, which would crowd the class. */
  private static final int MAX_PLACES = 5_000;

  private static final Snippets SNIPPETS = new Snippets("java");

  private final String packageName;
  private final String className;
  private final boolean isPublic;
  private final JavaLiterals literals = new JavaLiterals();

  JavaSource(Program program, String packageName, String className, boolean isPublic) {
    super(program, ExportFormat.JAVA);
    this.packageName = packageName;
    this.className = className;
    this.isPublic = isPublic;
    for (Routine routine : program.routines()) {
      int statements =
          routine.steps().stream()
              .mapToInt(step -> step instanceof Routine.Assign assign ? assign.parts().size() : 1)
              .sum();
      Program.requireAtMost(MAX_STATEMENTS, statements, "statements in one method", "java");
    }
  }

  @Override
  void write(Lines out) {
    List<Listing> listings = listings();
    out.line("// " + Legend.title(program));
    out.line("// It needs only Java 8 or later, and any number of threads may call it.\n//");
    out.lines("// ", Legend.lines(program, 0, Quoting::java));
    out.text(packageName.isEmpty() ? "" : "\npackage " + packageName + ";\n");
    out.line(
        "\nimport java.util.Arrays;\nimport java.util.LinkedHashMap;\nimport java.util.Locale;");
    out.line("import java.util.Map;\n");
    out.line((isPublic ? "public " : "") + "final class " + className + " {");
    fields(out);
    out.line("\n  private " + className + "() {}");
    member(out, program.isRecurrent() ? "step" : "predict");
    if (program.prime() != null) {
      member(out, "prime");
    }
    member(out, "named");
    for (int i = listings.size() - 1; i >= 0; i--) {
      routine(out, listings.get(i));
    }
    definitions()
        .forEach(
            (curve, formula) ->
                out.line(
                    "\n  private static double %s(double z) {\n    return %s;\n  }"
                        .formatted(curve, formula)));
    products().forEach(helper -> member(out, helper));
    reductionsBut(Reduction.WINNER).forEach(helper -> member(out, helper));
    literals.helpers().forEach(helper -> member(out, helper));
    out.line("}");
  }

  private static void member(Lines out, String name) {
    out.line("").lines("  ", SNIPPETS.get(name).lines().toList());
  }

  private void fields(Lines out) {
    out.line("  // The lengths of the arrays.");
    out.line("  public static final int INPUTS = " + ports.inputWidth() + ";");
    out.line("  public static final int OUTPUTS = " + ports.outputs().size() + ";");
    if (program.isRecurrent()) {
      out.line("  public static final int STATE = " + program.stateSize() + ";");
    }
    if (program.prime() != null) {
      out.line("  public static final int TARGETS = " + ports.targetWidth() + ";");
    }
    List<String> places = places();
    if (places.size() <= MAX_PLACES) {
      out.line("\n  // Where each value lies in them.");
      places.forEach(place -> out.line("  public static final int " + place + ";"));
    }
    List<List<String>> columns = new ArrayList<>();
    for (Ports.Input input : ports.inputs()) {
      List<String> column = new ArrayList<>(List.of(input.name(), input.kind().toString()));
      column.addAll(input.kind() == Kind.DNA ? List.of("" + input.width()) : input.levels());
      columns.add(column);
    }
    List<List<String>> classes = new ArrayList<>();
    for (Ports.Classes target : ports.classes()) {
      List<String> row = new ArrayList<>(List.of(target.name(), "" + target.at()));
      row.addAll(target.labels());
      classes.add(row);
    }
    out.line("\n  // Each input's name and kind, and then its levels or its length.");
    literals.texts(out, "COLUMNS", columns);
    out.line("\n  // Each class target's name and first output, and then its labels.");
    literals.texts(out, "CLASSES", classes);
    out.line("");
    literals.texts(out, "OUTPUT_NAMES", ports.outputNames().stream().map(List::of).toList());
    List<String> missing = ports.markers().words().stream().map(Quoting::java).toList();
    out.line("").list("  ", "private static final String[] MISSING = {", missing, "};");
  }

  private void routine(Lines out, Listing listing) {
    Routine routine = listing.routine();
    List<String> parameters = new ArrayList<>(names(routine.parameters()));
    parameters.addAll(names(routine.results()));
    parameters.replaceAll(parameter -> "double[] " + parameter);
    out.line("\n  /** " + routine.about() + " */");
    out.line("  private static final class " + holder(routine) + " {");
    out.line("    static void " + call("run", parameters) + " {");
    out.lines("      ", listing.lines()).line("    }");
    out.text(listing.data().isEmpty() ? "" : "\n");
    literals.numbers(out, listing.data());
    out.line("  }");
  }

  /** The routine's name in camel case. */
  private static String holder(Routine routine) {
    StringBuilder name = new StringBuilder();
    for (String word : routine.name().split("_", -1)) {
      name.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
    }
    return name + "Code";
  }

  @Override
  String function(Fn fn, List<String> arguments) {
    return call(fn == Fn.KNOWN ? "Double.isFinite" : "Math." + fn.usualName(), arguments);
  }

  @Override
  String declare(Vec vec) {
    return "double[] " + vec.name() + " = new double[" + vec.size() + "];";
  }

  @Override
  String copy(Read from, Vec to, int at) {
    return "System.arraycopy(%s, %s, %s, %s, %s);"
        .formatted(from.vec().name(), from.from(), to.name(), at, from.size());
  }

  @Override
  String pass(Read read) {
    return read.isWhole()
        ? read.vec().name()
        : "Arrays.copyOfRange(%s, %s, %s)".formatted(read.vec().name(), read.from(), read.end());
  }

  @Override
  List<String> sizes(int... sizes) {
    return List.of();
  }

  @Override
  String callee(Routine routine) {
    return holder(routine) + ".run";
  }
}
