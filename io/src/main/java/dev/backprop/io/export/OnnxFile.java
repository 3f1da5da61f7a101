package dev.backprop.io.export;

import com.grack.nanojson.JsonWriter;
import dev.backprop.data.Kind;
import dev.backprop.io.export.Expr.Read;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Prints a program as one ONNX graph, in which a vector is a matrix with a row for each case. */
final class OnnxFile {
  private static final Map<String, Integer> ALONG_ROWS = Map.of("axis", 1);

  private final Program program;
  private final OnnxGraph graph;

  OnnxFile(Program program, boolean float32) {
    this.program = program;
    graph = new OnnxGraph(float32);
  }

  void write(String name, OutputStream out) throws IOException {
    Ports ports = program.ports();
    List<String> arguments = new ArrayList<>();
    for (Vec parameter : program.forward().parameters()) {
      arguments.add(parameter.size() == 0 ? "" : graph.input(parameter.name(), parameter.size()));
    }
    List<String> results = new Scope().run(program.forward(), arguments);
    graph.output("outputs", results.get(0), graph.real, ports.outputs().size());
    if (program.isRecurrent()) {
      graph.output(
          "next_state", nextState(arguments, results.get(1)), graph.real, program.stateSize());
    }
    Scope scope = new Scope();
    for (Ports.Classes target : ports.classes()) {
      String own = scope.slice(results.get(0), target.at(), target.at() + target.labels().size());
      String best = scope.node("ArgMax", Map.of("axis", 1, "keepdims", 0), own);
      String label = scope.node("Gather", graph.texts("LABELS", target.labels()), best);
      graph.output(
          ports.classes().size() == 1 ? "label" : "label_" + target.id(), label, OnnxGraph.STRING);
    }
    String legend = String.join("\n", Legend.lines(program, 0, Quoting::python));
    if (program.prime() != null) {
      legend += "\nTo prime, give the measured targets; to step, give targets of NaN.";
    }
    out.write(graph.model(name, Legend.title(program) + "\n\n" + legend, metadata(ports)));
  }

  /** A graph has one entry, so a case is primed where its targets are known, and else stepped. */
  private String nextState(List<String> arguments, String stepped) {
    Routine prime = program.prime();
    if (prime == null) {
      return stepped;
    }
    List<String> all = new ArrayList<>(arguments);
    String targets = graph.input("targets", program.ports().targetWidth());
    all.add(targets);
    Scope scope = new Scope();
    String measured = scope.known(scope.node("ReduceSum", targets, graph.longs(1)));
    return scope.node("Where", measured, new Scope().run(prime, all).get(0), stepped);
  }

  private static Map<String, String> metadata(Ports ports) {
    List<Map<String, Object>> inputs = new ArrayList<>();
    for (Ports.Input input : ports.inputs()) {
      Map<String, Object> entry = new LinkedHashMap<>();
      entry.put("name", input.name());
      entry.put("kind", input.kind().toString());
      entry.put("at", input.at());
      entry.put("width", input.width());
      if (input.kind() == Kind.CATEGORY) {
        entry.put("levels", input.levels());
      }
      inputs.add(entry);
    }
    Map<String, List<String>> labels = new LinkedHashMap<>();
    ports.classes().forEach(target -> labels.put(target.name(), target.labels()));
    Map<String, String> metadata = new LinkedHashMap<>();
    metadata.put("inputs", JsonWriter.string(inputs));
    metadata.put("outputs", JsonWriter.string(ports.outputNames()));
    metadata.put("labels", JsonWriter.string(labels));
    return metadata;
  }

  /** One run of a routine: the tensor that each of its vectors is. */
  private final class Scope {
    private final Map<Vec, String> tensors = new HashMap<>();
    private String path = "result";

    List<String> run(Routine routine, List<String> arguments) {
      bind(routine.parameters(), arguments);
      for (Routine.Step step : routine.steps()) {
        path = routine.name() + "/" + step.targets().get(0).name();
        if (step instanceof Routine.Call call) {
          List<String> given = call.arguments().stream().map(this::tensor).toList();
          bind(call.targets(), new Scope().run(call.routine(), given));
        } else {
          String[] parts =
              ((Routine.Assign) step).parts().stream().map(this::tensor).toArray(String[]::new);
          tensors.put(
              step.targets().get(0),
              parts.length == 1 ? parts[0] : node("Concat", ALONG_ROWS, parts));
        }
      }
      return routine.results().stream().map(this::tensor).toList();
    }

    private void bind(List<Vec> vecs, List<String> names) {
      for (int i = 0; i < vecs.size(); i++) {
        tensors.put(vecs.get(i), names.get(i));
      }
    }

    String node(String op, String... arguments) {
      return node(op, Map.of(), arguments);
    }

    String node(String op, Map<String, Integer> attributes, String... arguments) {
      return graph.node(path + "/" + op, op, List.of(arguments), attributes);
    }

    String slice(String matrix, int from, int to) {
      return node("Slice", matrix, graph.longs(from), graph.longs(to), graph.longs(1));
    }

    /** Not IsInf and IsNaN, which runtimes lack for doubles. */
    String known(String value) {
      return node("Less", node("Abs", value), graph.scalar(Double.POSITIVE_INFINITY));
    }

    private String tensor(Vec vec) {
      return Objects.requireNonNull(tensors.get(vec));
    }

    private String tensor(Expr expr) {
      if (expr instanceof Expr.Constant constant) {
        return graph.scalar(constant.value());
      } else if (expr instanceof Expr.Symbol symbol) {
        return symbol.text();
      } else if (expr instanceof Expr.Each each) {
        return graph.vector(each.data());
      } else if (expr instanceof Read read) {
        return read.isWhole()
            ? tensor(read.vec())
            : slice(tensor(read.vec()), read.from(), read.end());
      } else if (expr instanceof Expr.Pick pick) {
        return node("Gather", ALONG_ROWS, tensor(pick.vec()), graph.vector(pick.at()));
      } else if (expr instanceof Expr.Lookup lookup) {
        String index = node("Cast", Map.of("to", OnnxGraph.INT64), tensor(lookup.index()));
        return node("Gather", graph.vector(lookup.data()), index);
      } else if (expr instanceof Expr.Product product) {
        return product(product);
      } else if (expr instanceof Expr.Reduce reduce) {
        return reduce(reduce);
      } else if (expr instanceof Expr.Apply apply) {
        String argument = tensor(apply.argument());
        return switch (apply.curve().name()) {
          case "logistic" -> node("Sigmoid", argument);
          case "relu" -> node("Relu", argument);
          default -> tensor(apply.curve().inlined(new Expr.Symbol(argument)));
        };
      }
      Expr.Op op = (Expr.Op) expr;
      return op(op.fn(), op.arguments().stream().map(this::tensor).toArray(String[]::new));
    }

    private String op(Fn fn, String[] arguments) {
      return switch (fn) {
        case SUBTRACT -> node("Sub", arguments);
        case MULTIPLY -> node("Mul", arguments);
        case DIVIDE -> node("Div", arguments);
        case NEGATE -> node("Neg", arguments);
        case AT_MOST -> node("LessOrEqual", arguments);
        case CHOOSE -> node("Where", arguments);
        case KNOWN -> known(arguments[0]);
        // ONNX Runtime has had Sin for doubles far longer than Cos.
        case COS -> node("Sin", node("Add", arguments[0], graph.scalar(Math.PI / 2)));
        default ->
            node(fn.name().charAt(0) + fn.name().substring(1).toLowerCase(Locale.ROOT), arguments);
      };
    }

    private String product(Expr.Product product) {
      int fanIn = product.source().size();
      double[] matrix = new double[product.size() * fanIn];
      for (int to = 0; to < product.size(); to++) {
        System.arraycopy(product.row(to), 0, matrix, to * fanIn, fanIn);
      }
      String weights = graph.reals(product.weights().name, matrix, product.size(), fanIn);
      return node(
          "Gemm",
          Map.of("transB", 1),
          tensor(product.source()),
          weights,
          graph.vector(product.bias()));
    }

    private String reduce(Expr.Reduce reduce) {
      int rows = reduce.rows();
      String cube = node("Reshape", tensor(reduce.source()), graph.longs(-1, rows, reduce.size()));
      Map<String, Integer> flat = Map.of("keepdims", 0);
      return switch (reduce.how()) {
        case SUM -> node("ReduceSum", flat, cube, graph.longs(1));
        case LARGEST ->
            node("ReduceSum", flat, node("TopK", ALONG_ROWS, cube, graph.longs(1)), graph.longs(1));
        case WINNER ->
            node(
                "Cast",
                Map.of("to", graph.real),
                node("ArgMax", Map.of("axis", 1, "keepdims", 0), cube));
        case MEDIAN -> {
          String sorted = node("TopK", ALONG_ROWS, cube, graph.longs(rows / 2 + 1));
          String middle = node("Gather", ALONG_ROWS, sorted, graph.longs((rows - 1) / 2, rows / 2));
          yield node("ReduceSum", flat, node("Mul", middle, graph.scalar(0.5)), graph.longs(1));
        }
      };
    }
  }
}
