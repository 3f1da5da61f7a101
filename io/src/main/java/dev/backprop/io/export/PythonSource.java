package dev.backprop.io.export;

import dev.backprop.data.Kind;
import java.util.ArrayList;
import java.util.List;

/** A Python module that needs only NumPy. */
final class PythonSource extends ArraySource {
  private static final Snippets SNIPPETS = new Snippets("python");

  /** The statements that expand the sparse matrices, once their constants are defined. */
  private final List<String> expansions = new ArrayList<>();

  PythonSource(Program program) {
    super(program, ExportFormat.PYTHON);
  }

  @Override
  void write(Lines out) {
    List<Listing> listings = listings();
    out.line("# " + Legend.title(program)).line("# It needs only NumPy.\n#");
    out.lines("# ", Legend.lines(program, 0, Quoting::python));
    out.line("\nimport datetime\n\nimport numpy as np\n");
    names(out);
    snippet(out, program.isRecurrent() ? "step" : "predict");
    if (program.prime() != null) {
      snippet(out, "prime");
    }
    for (int i = listings.size() - 1; i >= 0; i--) {
      Routine routine = listings.get(i).routine();
      out.line("\n\ndef " + call(routine.name(), names(routine.parameters())) + ":");
      out.line("    \"\"\"" + routine.about() + "\"\"\"").lines("    ", listings.get(i).lines());
      out.line("    return " + String.join(", ", names(routine.results())));
    }
    definitions()
        .forEach((curve, formula) -> out.line("\n\ndef " + curve + "(z):\n    return " + formula));
    snippet(out, "named");
    if (!expansions.isEmpty()) {
      snippet(out, "sparse");
    }
    out.line("\n");
    listings.forEach(listing -> listing.data().forEach(data -> constants(out, data)));
    out.lines("", expansions);
  }

  private static void snippet(Lines out, String name) {
    out.line("\n").text(SNIPPETS.get(name));
  }

  private void names(Lines out) {
    out.line("# Each input's name, its kind, and its levels or its length.\nCOLUMNS = [");
    for (Ports.Input input : ports.inputs()) {
      String start = "(" + Quoting.python(input.name()) + ", \"" + input.kind() + "\", ";
      if (input.kind() == Kind.CATEGORY) {
        out.list("    ", start + "[", quoted(input.levels()), "]),");
      } else {
        out.line("    " + start + input.width() + "),");
      }
    }
    out.line("]\n# Each class target's name, its first output, and its labels.");
    out.text(ports.classes().isEmpty() ? "CLASSES = [" : "CLASSES = [\n");
    for (Ports.Classes target : ports.classes()) {
      String start = "(" + Quoting.python(target.name()) + ", " + target.at() + ", [";
      out.list("    ", start, quoted(target.labels()), "]),");
    }
    out.line("]").list("", "OUTPUT_NAMES = [", quoted(ports.outputNames()), "]");
    out.list("", "MISSING_WORDS = [", quoted(ports.markers().words()), "]");
    out.line("INPUTS = " + ports.inputWidth());
    if (program.isRecurrent()) {
      out.line("STATE = " + program.stateSize());
    }
    if (program.prime() != null) {
      out.line("TARGETS = " + ports.targetWidth());
    }
  }

  private static List<String> quoted(List<String> texts) {
    return texts.stream().map(Quoting::python).toList();
  }

  /** As text, which Python reads many times faster than a list of a million literals. */
  private static void constants(Lines out, Data data) {
    out.line(data.name + " = np.array(\"\"\"");
    Lines.wrap(data, data::text, line -> out.line("    " + line));
    String type = data.type == Data.Type.INDEX ? "int" : "float";
    String shape = data.width == data.size() ? "" : ".reshape(-1, " + data.width + ")";
    out.line("\"\"\".split(), " + type + ")" + shape);
  }

  @Override
  String commentMark() {
    return "#";
  }

  @Override
  String function(Fn fn, List<String> arguments) {
    String name =
        switch (fn) {
          case MIN -> "minimum";
          case MAX -> "maximum";
          case POW -> "power";
          case KNOWN -> "isfinite";
          case CHOOSE -> "where";
          default -> fn.usualName();
        };
    return call("np." + name, arguments);
  }

  @Override
  String span(int from, int to) {
    return from + ":" + to;
  }

  @Override
  String columns(Vec vec, String index) {
    return vec.name() + "[:, " + index + "]";
  }

  @Override
  String lookup(String table, String index) {
    return table + "[(" + index + ").astype(int)]";
  }

  @Override
  String product(Expr.Product product, String source) {
    String weights = use(product.weights());
    if (product instanceof Expr.Sparse sparse) {
      List<String> parts =
          List.of(
              weights, use(sparse.starts()), use(sparse.sources()), "" + sparse.source().size());
      expansions.add(weights + " = " + call("expand", parts));
    } else if (product.size() == 1) {
      return source + " @ " + weights + "[:, None]";
    }
    return source + " @ " + weights + ".T";
  }

  @Override
  String reduce(Expr.Reduce reduce, String source) {
    if (reduce.size() == 1) {
      String name =
          switch (reduce.how()) {
            case SUM -> "sum";
            case MEDIAN -> "median";
            case LARGEST -> "max";
            case WINNER -> "argmax";
          };
      return "np." + name + "(" + source + ", axis=1)[:, None]";
    }
    return "np.%s(%s.reshape(-1, %s, %s), axis=1)"
        .formatted(
            reduce.how() == Expr.Reduction.SUM ? "sum" : "median",
            source,
            reduce.rows(),
            reduce.size());
  }

  @Override
  void define(List<String> targets, List<String> parts) {
    String start = String.join(", ", targets) + " = ";
    String all = String.join(", ", parts);
    if (parts.size() == 1 || start.length() + all.length() < 80) {
      emit(start + (parts.size() == 1 ? all : "np.hstack([" + all + "])"));
      return;
    }
    emit(start + "np.hstack([");
    parts.forEach(part -> emit("    " + part + ","));
    emit("])");
  }
}
