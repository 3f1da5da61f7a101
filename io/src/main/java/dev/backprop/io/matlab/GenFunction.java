package dev.backprop.io.matlab;

import dev.backprop.io.matlab.GenFunctionCode.Flow;
import dev.backprop.io.matlab.GenFunctionCode.Step;
import dev.backprop.io.matlab.GenFunctionCode.Sum;
import dev.backprop.io.matlab.GenFunctionCode.Term;
import dev.backprop.net.Activation;
import dev.backprop.toolbox.Connection;
import dev.backprop.toolbox.Fcn;
import dev.backprop.toolbox.Feedback;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Methods;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.NetLayer;
import dev.backprop.toolbox.NetWeights;
import dev.backprop.toolbox.Port;
import dev.backprop.toolbox.Processing;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the network in a file that MATLAB's {@code genFunction} wrote. It never runs the file. */
public final class GenFunction {
  /** The formulas of the transfer functions that people are tempted to edit. */
  private static final Map<String, List<String>> FORMULAS =
      Map.of(
          "tansig", List.of("a=2./(1+exp(-2*n))-1", "a=tanh(n)"),
          "logsig", List.of("a=1./(1+exp(-n))"));

  private final String source;
  private final Consumer<String> notes;
  private final GenFunctionCode code = new GenFunctionCode();

  private GenFunction(String source, Consumer<String> notes) {
    this.source = source;
    this.notes = notes;
  }

  /** The network in some source. {@code notes} hears of whatever had to be inferred. */
  public static Net parse(String source, Consumer<String> notes) {
    GenFunction reader = new GenFunction(source, notes);
    reader.follow(Statement.split(source));
    return reader.net();
  }

  /** Follows the function that holds the constants, or a script from its first constant. */
  private void follow(List<Statement> statements) {
    int first = 0;
    while (first < statements.size() && !GenFunctionCode.isConstant(statements.get(first))) {
      first++;
    }
    if (first == statements.size()) {
      throw new BadInputException(
          "it holds no network: the constants of genFunction, such as IW1_1, are absent");
    }
    int header = first;
    while (header >= 0 && !isHeader(statements.get(header))) {
      header--;
    }
    if (header < 0 && first > 0) {
      notes.accept(
          "the script's statements before line " + statements.get(first).line() + " were not read");
    }
    int next = header < 0 ? first : header + 1;
    while (next < statements.size() && !isHeader(statements.get(next))) {
      code.follow(statements.get(next++));
    }
    requireUnedited(statements);
  }

  private static boolean isHeader(Statement statement) {
    return statement.text().matches("(?s)function\\b.*");
  }

  /** Refuses edited transfer functions, and code that stops before its last layer or step. */
  private void requireUnedited(List<Statement> statements) {
    for (Sum layer : code.layers) {
      List<String> formulas = FORMULAS.get(layer.transferFcn());
      for (int i = 0; formulas != null && i + 1 < statements.size(); i++) {
        if (defines(statements.get(i), layer.transferFcn() + "_apply")
            && !formulas.contains(statements.get(i + 1).text())) {
          throw statements.get(i + 1).refused("this is not the formula of " + layer.transferFcn());
        }
      }
    }
    boolean allLayers = !hasConstants("LW" + (code.layers.size() + 1) + "_");
    boolean allSteps = !hasConstants("y1_step" + (code.output().steps().size() + 1));
    if (!allLayers || !allSteps) {
      throw new BadInputException(
          "it does not use all of its constants, so it is cut short or edited");
    }
  }

  private boolean hasConstants(String prefix) {
    return code.constants.keySet().stream().anyMatch(name -> name.startsWith(prefix));
  }

  private static boolean defines(Statement statement, String function) {
    return isHeader(statement) && statement.text().contains("=" + function + "(");
  }

  private Net net() {
    int last = code.layers.size() - 1;
    Flow result = code.output();
    if (!result.origin().equals(code.layers.get(last).variable())) {
      throw code.layers.get(last).at().refused("the output must come from this, the last layer");
    }
    List<Term> firstUses = new ArrayList<>();
    List<NetLayer> layers = new ArrayList<>();
    for (Sum sum : code.layers) {
      layers.add(layer(sum, layers.size() + 1, firstUses));
    }
    firstUses.sort((a, b) -> Integer.compare(a.source(), b.source()));
    List<Port> inputs = new ArrayList<>();
    for (Term term : firstUses) {
      if (term.source() != inputs.size() + 1) {
        throw new BadInputException("no layer reads input " + (inputs.size() + 1));
      }
      int width = constant(term.weights()).columns() / term.flow().delays().size();
      inputs.add(port(term.flow().steps(), width, "input #" + term.source()));
    }
    List<Step> outputSteps = new ArrayList<>(result.steps());
    Collections.reverse(outputSteps);
    Port output = port(outputSteps, layers.get(last).size(), "output #1");
    boolean classifies = layers.get(last).transferFcn().equals(Activation.SOFTMAX);
    boolean dynamic =
        code.layers.stream()
            .flatMap(sum -> sum.terms().stream())
            .anyMatch(term -> !term.flow().delays().equals(List.of(0)));
    Methods methods = Methods.usual(classifies, dynamic);
    Net net = new Net(inputs, layers, last, output, feedback(inputs, layers, output), methods);
    for (int layer = 0; layer <= last; layer++) {
      if (!net.layers().get(layer).equals(layers.get(layer))) {
        throw code.layers.get(layer).at().refused("the sizes of this layer's matrices do not fit");
      }
    }
    net.network();
    return net;
  }

  private NetLayer layer(Sum sum, int number, List<Term> firstUses) {
    List<Connection> connections = new ArrayList<>();
    for (Term term : sum.terms()) {
      if (!readsItsSource(term, firstUses)) {
        throw GenFunctionCode.notGenerated(sum.at());
      }
      connections.add(
          new Connection(
              term.fromInput(), term.source() - 1, term.flow().delays(), weights(term.weights())));
    }
    if (connections.isEmpty() || sum.bias() != code.constants.containsKey("b" + number)) {
      throw GenFunctionCode.notGenerated(sum.at());
    }
    Activation transferFcn =
        NetReader.transferFcn(
            new MatValue(
                "the function on line " + sum.at().line(), MatArrays.of(sum.transferFcn())));
    int size = connections.get(0).weights().values().rows();
    return new NetLayer(
        size, transferFcn, "initnw", sum.bias() ? weights("b" + number) : null, connections);
  }

  /** Whether a matrix multiplies what its name says. The first use of an input defines it. */
  private boolean readsItsSource(Term term, List<Term> firstUses) {
    Flow flow = term.flow();
    if (!term.fromInput()) {
      return term.source() >= 1
          && term.source() <= code.layers.size()
          && flow.steps().isEmpty()
          && flow.origin().equals(code.layers.get(term.source() - 1).variable());
    }
    for (Term first : firstUses) {
      if (first.source() == term.source() || first.flow().origin().equals(flow.origin())) {
        return first.source() == term.source()
            && first.flow().origin().equals(flow.origin())
            && first.flow().steps().equals(flow.steps());
      }
    }
    firstUses.add(term);
    boolean allSteps = !hasConstants("x" + term.source() + "_step" + (flow.steps().size() + 1));
    return !flow.fromLayer() && allSteps;
  }

  private NetWeights weights(String name) {
    return NetWeights.of(constant(name));
  }

  private Matrix constant(String name) {
    Matrix matrix = code.constants.get(name);
    if (matrix == null) {
      throw new BadInputException("the constant " + name + " is used but never set");
    }
    return matrix;
  }

  private Port port(List<Step> calls, int processedRows, String label) {
    List<Fcn> steps = new ArrayList<>();
    for (Step call : calls) {
      Fcn settings = Fcn.named(call.fcn());
      String prefix = call.settings() + "_";
      for (Map.Entry<String, Matrix> constant : code.constants.entrySet()) {
        if (constant.getKey().startsWith(prefix)) {
          settings =
              settings.with(constant.getKey().substring(prefix.length()), constant.getValue());
        }
      }
      if (call.fcn().startsWith("map")) {
        constant(prefix + (call.fcn().equals("mapstd") ? "ymean" : "ymin"));
      }
      if (settings.has("keep") && !settings.has("xrows")) {
        settings = settings.with("xrows", rawRows(settings, label));
      }
      steps.add(Processing.completed(settings));
    }
    int rows = steps.isEmpty() ? processedRows : (int) steps.get(0).number("xrows");
    Port port = new Port(Port.unbounded(rows), steps, Port.unbounded(processedRows));
    if (port.apply(Matrix.zeros(rows, 1)).rows() != processedRows) {
      throw new BadInputException(
          "the settings of " + label + " do not fit the size of its weights");
    }
    return port;
  }

  /**
   * Code that drops rows may list only those it keeps; then the help text says how many there are.
   */
  private int rawRows(Fcn settings, String label) {
    if (settings.has("remove")) {
      return settings.matrix("keep").count() + settings.matrix("remove").count();
    }
    Matcher stated =
        Pattern.compile("= (?:(\\d{1,7})x(?:Q|TS)|(?:Q|TS)x(\\d{1,7})) matrix, " + label + "\\b")
            .matcher(source);
    if (stated.find()) {
      return Integer.parseInt(stated.group(stated.group(1) == null ? 2 : 1));
    }
    int rows = (int) Arrays.stream(settings.matrix("keep").values()).max().orElse(0);
    notes.accept(
        "the file does not state the size of "
            + label
            + "; it is taken to end with the last row used, "
            + rows);
    return rows;
  }

  /** A loop is open where a delayed input is scaled just as the output is. */
  private static Feedback feedback(List<Port> inputs, List<NetLayer> layers, Port output) {
    List<Connection> all = layers.stream().flatMap(layer -> layer.connections().stream()).toList();
    if (all.stream().anyMatch(each -> !each.fromInput() && each.source() == layers.size() - 1)) {
      return new Feedback(Feedback.Mode.CLOSED, -1, 0);
    }
    int last = inputs.size() - 1;
    boolean open =
        last >= 0
            && !output.steps().isEmpty()
            && inputs.get(last).equals(output)
            && all.stream()
                .noneMatch(
                    each -> each.fromInput() && each.source() == last && each.delays().contains(0));
    return open ? new Feedback(Feedback.Mode.OPEN, last, 0) : Feedback.NONE;
  }
}
