package dev.backprop.io.export;

import dev.backprop.data.Kind;
import dev.backprop.io.export.Expr.Read;
import dev.backprop.io.export.Expr.Reduction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** One file of C99, which is also its own header. It uses no heap and no global variable. */
final class CSource extends LoopSource {
  private static final int MAX_STACK = 4_000_000;
  private static final Snippets SNIPPETS = new Snippets("c");

  private final String name;
  private final String macro;
  private final boolean float32;
  private final String real;

  /** A public function: its comment, its signature and its statements. */
  private record Function(String about, String signature, List<String> body) {}

  CSource(Program program, String name, boolean float32) {
    super(program, ExportFormat.C);
    this.name = name;
    this.float32 = float32;
    macro = name.toUpperCase(Locale.ROOT);
    real = float32 ? "float" : "double";
    Program.requireAtMost(MAX_STACK, stackBytes(), "bytes of stack", "c");
  }

  private long stackBytes() {
    long deepest = program.routines().stream().mapToLong(CSource::depth).max().orElse(0);
    return (deepest + program.stateSize()) * (float32 ? Float.BYTES : Double.BYTES);
  }

  /** The numbers in a routine's own arrays, and in those of the largest that it calls. */
  private static long depth(Routine routine) {
    long own = -routine.results().stream().mapToLong(Vec::size).sum();
    long called = 0;
    for (Routine.Step step : routine.steps()) {
      own += step.targets().stream().mapToLong(Vec::size).sum();
      called = Math.max(called, step instanceof Routine.Call call ? depth(call.routine()) : 0);
    }
    return own + called;
  }

  @Override
  void write(Lines out) {
    List<Listing> listings = listings();
    List<Function> functions = functions();
    out.line("// " + Legend.title(program));
    out.text(
        """
        // C99. Link with -lm, and do not use -ffast-math, which assumes that nothing is NaN.
        // It is reentrant and uses no heap. Its arrays take %s bytes of stack.
        // To call it from another file, include this one there after: #define %s_HEADER_ONLY
        //
        """
            .formatted(stackBytes(), macro));
    out.lines("// ", Legend.lines(program, 0, Quoting::c));
    declarations(out, functions);
    out.line("\n#ifndef " + macro + "_HEADER_ONLY\n");
    out.line(
        (ports.has(Kind.CATEGORY) || ports.has(Kind.DNA) ? "#include <ctype.h>\n" : "")
            + "#include <math.h>\n#include <string.h>");
    for (Listing listing : listings) {
      out.text(listing.data().isEmpty() ? "" : "\n");
      listing.data().forEach(data -> constants(out, data));
    }
    helpers(out);
    definitions()
        .forEach(
            (curve, formula) ->
                out.line(
                    "\nstatic %s %s(%s z) {\n  return %s;\n}"
                        .formatted(real, curve, real, formula)));
    listings.forEach(listing -> routine(out, listing));
    for (Function function : functions) {
      out.line("\n" + function.signature + " {").lines("  ", function.body).line("}");
    }
    out.line("\n#endif");
  }

  private void declarations(Lines out, List<Function> functions) {
    out.line("\n#ifndef %s_DECLARED\n#define %s_DECLARED\n".formatted(macro, macro));
    List<String> sizes = new ArrayList<>();
    sizes.add(macro + "_INPUTS = " + ports.inputWidth());
    sizes.add(macro + "_OUTPUTS = " + ports.outputs().size());
    if (program.isRecurrent()) {
      sizes.add(macro + "_STATE = " + program.stateSize());
    }
    out.line("// The lengths of the arrays.").list("", "enum {", sizes, "};");
    out.line("\n// Where each value lies in them.\nenum {");
    places().forEach(place -> out.line("  " + macro + "_" + place + ","));
    out.line("};\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif");
    functions.forEach(
        function -> out.line("\n// " + function.about).line(function.signature + ";"));
    out.line("\n#ifdef __cplusplus\n}\n#endif\n\n#endif");
  }

  private List<Function> functions() {
    List<Function> functions = new ArrayList<>();
    if (program.isRecurrent()) {
      functions.add(
          stateful(
              "Takes one time step, and updates the state.",
              "void $_step(const real *inputs, real *state, real *outputs)",
              "forward(inputs, state, outputs, next);"));
    } else {
      functions.add(
          new Function(
              "Predicts one case. The arrays must not overlap.",
              fill("void $_predict(const real *inputs, real *outputs)"),
              List.of("forward(inputs, outputs);")));
    }
    if (program.prime() != null) {
      functions.add(
          stateful(
              "Takes in one step of history. The measured targets are laid out as the outputs are.",
              "void $_prime(const real *inputs, real *state, const real *targets)",
              "take_in(inputs, state, targets, next);"));
    }
    for (Ports.Classes classes : ports.classes()) {
      reductions.add(Reduction.WINNER);
      List<String> body = texts("labels", classes.labels());
      String outputs = pass(new Read(new Vec("outputs", 0), classes.at(), 0));
      body.add("return labels[winner(%s, %s)];".formatted(outputs, classes.labels().size()));
      String suffix = ports.classes().size() == 1 ? "" : "_" + classes.id();
      functions.add(
          new Function(
              "The likeliest label of " + Quoting.c(classes.name()) + ", in UTF-8.",
              fill("const char *$_label") + suffix + fill("(const real *outputs)"),
              body));
    }
    if (ports.has(Kind.CATEGORY)) {
      functions.add(level());
    }
    if (ports.has(Kind.DNA)) {
      functions.add(
          new Function(
              "Writes a sequence's inputs. Returns 0, or -1 for another length or a letter that is no base.",
              fill("int $_bases(const char *sequence, real *inputs, int length)"),
              fill(SNIPPETS.get("bases")).lines().toList()));
    }
    return functions;
  }

  private Function stateful(String about, String signature, String call) {
    return new Function(
        about,
        fill(signature),
        List.of(real + " next[" + macro + "_STATE];", call, "memcpy(state, next, sizeof next);"));
  }

  private Function level() {
    List<String> body = new ArrayList<>(List.of("if (!text) return NAN;"));
    for (Ports.Input input : ports.inputs()) {
      if (!input.levels().isEmpty()) {
        body.add("if (input == %s_IN_%s) {".formatted(macro, input.id().toUpperCase(Locale.ROOT)));
        texts("levels", input.levels()).forEach(line -> body.add("  " + line));
        body.add(
            "  return find(levels, %s, text, %s);"
                .formatted(input.levels().size(), input.ignoresCase() ? 1 : 0));
        body.add("}");
      }
    }
    if (body.size() == 1) {
      body.add("(void) input;");
    }
    body.add("return find(NULL, 0, text, 0);");
    return new Function(
        "The input for a category's text in UTF-8, given the input's place. NULL is a missing value.",
        fill("real $_level(int input, const char *text)"),
        body);
  }

  private static List<String> texts(String array, List<String> texts) {
    StringBuilder list = new StringBuilder();
    List<String> quoted = texts.stream().map(Quoting::c).toList();
    new Lines(list).list("", "static const char *const " + array + "[] = {", quoted, "};");
    return new ArrayList<>(list.toString().lines().toList());
  }

  /** Puts the name and the type into a template, which must hold none of the user's text. */
  private String fill(String template) {
    return template.replaceAll("\\breal\\b", real).replace("$", name);
  }

  private void constants(Lines out, Data data) {
    boolean indices = data.type == Data.Type.INDEX;
    int rows = data.size() / data.width;
    String length = rows == 1 ? "" + data.size() : rows + " * " + data.width;
    out.line("static const %s %s[%s] = {".formatted(indices ? "long" : real, data.name, length));
    Lines.wrap(
        data,
        i -> (float32 && !indices ? constant(data.values[i]) : data.text(i)) + ",",
        line -> out.line("  " + line));
    out.line("};");
  }

  private void routine(Lines out, Listing listing) {
    Routine routine = listing.routine();
    List<String> parameters = new ArrayList<>();
    routine.parameters().forEach(vec -> parameters.add("const " + real + " *" + vec.name()));
    routine.results().forEach(vec -> parameters.add(real + " *" + vec.name()));
    out.line("\n// " + routine.about());
    out.line("static void " + call(routine.name(), parameters) + " {");
    for (String parameter : names(routine.parameters())) {
      Pattern read = Pattern.compile("^(?!//).*\\b" + parameter + "\\b");
      if (listing.lines().stream().noneMatch(line -> read.matcher(line).find())) {
        out.line("  (void) " + parameter + ";");
      }
    }
    out.lines("  ", listing.lines()).line("}");
  }

  private void helpers(Lines out) {
    List<String> needed = products();
    if (reductions.contains(Reduction.WINNER) || reductions.contains(Reduction.LARGEST)) {
      needed.add("winner");
    }
    needed.addAll(reductionsBut(Reduction.WINNER));
    if (ports.has(Kind.CATEGORY)) {
      out.line("").lines("", texts("MISSING_WORDS", ports.markers().words()));
      needed.add("find");
    }
    needed.forEach(helper -> out.line("").text(fill(SNIPPETS.get(helper))));
  }

  @Override
  String constant(double value) {
    String text = Data.text(value, float32);
    return float32 && text.contains(".") ? text + "f" : text;
  }

  @Override
  String function(Fn fn, List<String> arguments) {
    if (fn == Fn.KNOWN) {
      return call("isfinite", arguments);
    }
    String prefix = fn == Fn.ABS || fn == Fn.MIN || fn == Fn.MAX ? "f" : "";
    return call(prefix + fn.usualName() + (float32 ? "f" : ""), arguments);
  }

  @Override
  String declare(Vec vec) {
    return real + " " + vec.name() + "[" + vec.size() + "];";
  }

  @Override
  String copy(Read from, Vec to, int at) {
    return "memcpy(%s, %s, %s * sizeof(%s));"
        .formatted(pass(new Read(to, at, from.size())), pass(from), from.size(), real);
  }

  @Override
  String pass(Read read) {
    return read.vec().name() + (read.from() == 0 ? "" : " + " + read.from());
  }

  @Override
  List<String> sizes(int... sizes) {
    return Arrays.stream(sizes).mapToObj(Integer::toString).toList();
  }

  @Override
  String callee(Routine routine) {
    return routine.name();
  }
}
