package dev.backprop.io.matlab;

import dev.backprop.toolbox.Matrix;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows the statements of a {@code genFunction} file by their form alone, to learn what feeds
 * what. An assignment of any other form is refused, since it could change the result.
 */
final class GenFunctionCode {
  /** A call of a processing function, and the name under which its settings lie. */
  record Step(String fcn, String settings) {}

  /**
   * What a variable holds.
   *
   * @param origin the argument or the layer's variable that it comes from
   * @param delays the taps that were taken of it
   */
  record Flow(String origin, boolean fromLayer, List<Step> steps, List<Integer> delays) {}

  /** A matrix such as {@code IW1_2} times a flow. Layers and inputs count from 1. */
  record Term(String weights, boolean fromInput, int source, Flow flow) {}

  /** One layer's statement. */
  record Sum(Statement at, String variable, String transferFcn, boolean bias, List<Term> terms) {}

  private static final String VARIABLE = "(\\w++)(\\{[\\w,]*+\\}|\\(:,\\w++\\))?+";
  private static final Pattern ASSIGNMENT = Pattern.compile("((?:[^=<>~]++|[=<>~]=|[<>~])++)=(.*)");
  private static final Pattern REFERENCE = Pattern.compile(VARIABLE + "(\\.?+')?+");
  private static final Pattern CONSTANT =
      Pattern.compile("b\\d++|[IL]W\\d++_\\d++|[xy]\\d++_step\\d++[._]\\w++");
  private static final Pattern CONTROL =
      Pattern.compile("(if|elseif|else|for|end|endif|endfor|endfunction|return)\\b.*");
  private static final Pattern BOOKKEEPING =
      Pattern.compile("(isCellX|TS|Q|[xa]dts|final[xa]ts|xits|[xa]ts|[XA][fi]|[xa]f\\d++)\\b.*");
  private static final Pattern STORAGE =
      Pattern.compile(
          "(cell|zeros|size)\\([\\w,{}]++\\)|\\{\\w++\\}|cell2mat\\(\\w++\\)"
              + "|\\[\\w++(\\(\\d++,:\\))?+[ ,]++(cell|zeros)\\([\\w,]++\\)\\]");
  private static final Pattern TAPS =
      Pattern.compile(
          "(?:cat\\(1,(\\w++)\\{|reshape\\((\\w++)\\(:,)mod\\([xa]dts-(\\d++|\\[[\\d ,]++\\])-1,\\d++\\)\\+1"
              + "(?:\\}\\)|\\),\\d++,1\\))");
  private static final Pattern PROCESSING =
      Pattern.compile("(\\w+)_(apply|reverse)\\((.+?),([xy]\\d++_step\\d++)[\\w,]*+\\)");
  private static final Pattern TRANSFER = Pattern.compile("(\\w+)_apply\\((.*)\\)");
  private static final Pattern BIAS =
      Pattern.compile("repmat\\(b(\\d{1,4}),1,\\w++\\)|b(\\d{1,4})");
  private static final Pattern PRODUCT = Pattern.compile("(([IL])W(\\d{1,4})_(\\d{1,4}))\\*(.++)");

  final Map<String, Matrix> constants = new HashMap<>();
  final List<Sum> layers = new ArrayList<>();
  private final Map<String, Flow> variables = new HashMap<>();
  private @Nullable Flow output;

  static boolean isConstant(Statement statement) {
    Matcher assignment = ASSIGNMENT.matcher(statement.text());
    return assignment.matches() && CONSTANT.matcher(assignment.group(1)).matches();
  }

  /** The last value that was made from a layer. */
  Flow output() {
    if (output == null) {
      throw new BadInputException("it has a network's constants but no layer that uses them");
    }
    return output;
  }

  void follow(Statement statement) {
    Matcher assignment = ASSIGNMENT.matcher(statement.text());
    if (CONTROL.matcher(statement.text()).matches() || !assignment.matches()) {
      return;
    }
    String target = assignment.group(1);
    String value = assignment.group(2);
    if (CONSTANT.matcher(target).matches()) {
      constants.put(target.replace('.', '_'), constant(statement, value));
    } else if (!BOOKKEEPING.matcher(target).matches() && !isStorage(target, value)) {
      Matcher variable = REFERENCE.matcher(target);
      if (!variable.matches()) {
        throw notGenerated(statement);
      }
      Flow flow = flow(statement, variable.group(1), value);
      variables.put(name(variable), flow);
      if (flow.fromLayer() && !TAPS.matcher(value).matches()) {
        output = flow;
      }
    }
  }

  /**
   * Whether it only counts, makes room or repacks a value. To clear one that is in use is neither.
   */
  private boolean isStorage(String target, String value) {
    return STORAGE.matcher(value).matches()
        && !(value.matches("(zeros|size).*")
            && (variables.containsKey(target) || !target.matches("\\w+")));
  }

  private static Matrix constant(Statement statement, String value) {
    try {
      Optional<Matrix> matrix = Statement.literal(value);
      if (matrix.isPresent() && Arrays.stream(matrix.get().values()).allMatch(Double::isFinite)) {
        return matrix.get();
      }
    } catch (BadInputException e) {
      throw statement.refused(String.valueOf(e.getMessage()));
    }
    throw statement.refused("a constant must be finite numbers");
  }

  /** {@code X{2,ts}} is a variable of its own, but {@code Xd1{xdts}} is just {@code Xd1}. */
  private static String name(Matcher reference) {
    String index = reference.group(2);
    return index != null && index.matches("\\{\\d+,.*")
        ? reference.group(1) + index
        : reference.group(1);
  }

  private Flow flow(Statement statement, String target, String value) {
    Matcher taps = TAPS.matcher(value);
    if (taps.matches()) {
      Flow tapped = lookUp(taps.group(1) == null ? taps.group(2) : taps.group(1));
      double[] delays = Statement.literal(taps.group(3)).orElseThrow().values();
      List<Integer> whole = Arrays.stream(delays).mapToObj(delay -> (int) delay).toList();
      return new Flow(tapped.origin(), tapped.fromLayer(), tapped.steps(), whole);
    }
    Matcher processing = PROCESSING.matcher(value);
    if (processing.matches()) {
      Flow before = reference(statement, processing.group(3));
      if (before.fromLayer() != processing.group(2).equals("reverse")) {
        throw notGenerated(statement);
      }
      if (before.fromLayer() && !processing.group(4).startsWith("y1_")) {
        throw statement.refused("a net with outputs from several layers is not supported");
      }
      List<Step> steps = new ArrayList<>(before.steps());
      steps.add(new Step(processing.group(1), processing.group(4)));
      return new Flow(before.origin(), before.fromLayer(), steps, before.delays());
    }
    if (REFERENCE.matcher(value).matches() && Statement.literal(value).isEmpty()) {
      if (target.equals("y2") || statement.text().startsWith("Y{2,")) {
        throw statement.refused("a net with outputs from several layers is not supported");
      }
      return reference(statement, value);
    }
    layers.add(sum(statement, target, value));
    return new Flow(target, true, List.of(), List.of(0));
  }

  private Sum sum(Statement statement, String target, String value) {
    Matcher transfer = TRANSFER.matcher(value);
    boolean linear = !transfer.matches();
    String layer = Integer.toString(layers.size() + 1);
    boolean bias = false;
    List<Term> terms = new ArrayList<>();
    for (String term : (linear ? value : transfer.group(2)).split("\\+", -1)) {
      Matcher product = PRODUCT.matcher(term);
      Matcher offset = BIAS.matcher(term);
      if (product.matches() && product.group(3).equals(layer)) {
        int source = Integer.parseInt(product.group(4));
        Flow flow = reference(statement, product.group(5));
        terms.add(new Term(product.group(1), product.group(2).equals("I"), source, flow));
      } else if (!bias
          && offset.matches()
          && layer.equals(offset.group(offset.group(1) == null ? 2 : 1))) {
        bias = true;
      } else {
        throw notGenerated(statement);
      }
    }
    if (Set.copyOf(terms.stream().map(Term::weights).toList()).size() < terms.size()) {
      throw notGenerated(statement);
    }
    return new Sum(statement, target, linear ? "purelin" : transfer.group(1), bias, terms);
  }

  private Flow reference(Statement statement, String text) {
    Matcher reference = REFERENCE.matcher(text);
    if (!reference.matches()) {
      throw notGenerated(statement);
    }
    return lookUp(name(reference));
  }

  /** A variable that has no value yet is an argument, or a later layer's past. */
  private Flow lookUp(String name) {
    return variables.getOrDefault(name, new Flow(name, false, List.of(), List.of(0)));
  }

  static BadInputException notGenerated(Statement statement) {
    return statement.refused(
        "this is not a statement that genFunction writes for a layer of weighted sums, so the"
            + " network cannot be imported exactly");
  }
}
