package dev.backprop.dynamics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backprop.data.Numbers;
import dev.backprop.net.Activation;
import dev.backprop.util.BadInputException;
import dev.backprop.util.FileErrors;
import dev.backprop.util.Naming;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the text form of a {@link Circuit}: on each line a keyword, and then names or numbers. */
final class CircuitText {
  private static final int MAX_BYTES = 128 << 20;

  private static final List<String> SINGLE =
      List.of("time", "activation", "neurons", "tau", "bias", "input", "start", "weights");
  private static final List<String> REPEATED = List.of("from", "to", "sensor", "pattern");

  /** Stands for the keyword of a line of numbers alone: a row of W. */
  private static final String MATRIX = "row";

  private static final Pattern WORD = Pattern.compile("[^\\h\uFEFF,;:=\\[\\]\"]+");
  private static final Pattern WORD_WITH_COMMAS = Pattern.compile("[^\\h\uFEFF;:=\\[\\]\"]+");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?\\d+,\\d+([eE][-+]?\\d+)?");

  /** Such as {@code tau 1,5}: one value for all neurons, or one for each of two. */
  private static final Pattern ONE_OR_TWO =
      Pattern.compile("(?i)\\h*(tau|bias|input|start)[\\h:=]+[-+]?\\d+,\\d+\\h*");

  private record Line(int number, String keyword, List<String> words) {}

  private final String source;
  private final Map<String, List<Line>> lines = new HashMap<>();
  private List<String> neurons = List.of();

  CircuitText(String source, String text) {
    this.source = source;
    int number = 0;
    for (String whole : text.lines().toList()) {
      number++;
      String line = whole.replaceFirst("[#%].*", "");
      if (ONE_OR_TWO.matcher(line).matches()) {
        throw error(
            new Line(number, "", List.of()),
            "this could be one number or two; write a decimal point, or a space after the comma");
      }
      List<String> words = split(line);
      if (!words.isEmpty()) {
        add(number, words);
      }
    }
  }

  static Circuit read(Path file) {
    try (InputStream stream = Files.newInputStream(file)) {
      byte[] bytes = stream.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new BadInputException(file + " is too large for a circuit: the limit is 128 MB");
      }
      String text = new String(bytes, UTF_8);
      if (text.indexOf('\0') >= 0 || text.indexOf('\uFFFD') >= 0) {
        throw new BadInputException(file + " is not text in UTF-8; save it again as that");
      }
      return new CircuitText(file.toString(), text).toCircuit();
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  /** Between semicolons or tabs, a comma inside a number is its decimal mark. */
  private static List<String> split(String line) {
    boolean commasInNumbers = line.strip().matches(".*[;\t].*[0-9].*");
    List<String> words = new ArrayList<>();
    for (String piece : find(WORD_WITH_COMMAS, line.replace('\u2212', '-'))) {
      if (commasInNumbers && DECIMAL_COMMA.matcher(piece).matches()) {
        words.add(piece.replace(',', '.'));
      } else {
        words.addAll(find(WORD, piece));
      }
    }
    return words;
  }

  private static List<String> find(Pattern word, String text) {
    return word.matcher(text).results().map(MatchResult::group).toList();
  }

  private void add(int number, List<String> words) {
    boolean numeric = words.get(0).matches("[-+.0-9].*");
    String keyword = numeric ? MATRIX : words.get(0).toLowerCase(Locale.ROOT);
    Line line = new Line(number, keyword, words.subList(numeric ? 0 : 1, words.size()));
    if (!numeric && !SINGLE.contains(keyword) && !REPEATED.contains(keyword)) {
      throw error(
          line,
          "'%.40s' is no keyword of a circuit; use %s, %s, or begin a comment with #"
              .formatted(words.get(0), String.join(", ", SINGLE), String.join(", ", REPEATED)));
    }
    if (SINGLE.contains(keyword) && lines.containsKey(keyword)) {
      throw error(line, "line " + all(keyword).get(0).number + " has already set " + keyword);
    }
    if (line.words.isEmpty() != keyword.equals("weights")) {
      throw error(
          line,
          keyword
              + (line.words.isEmpty() ? " needs a value" : " must stand alone, above its rows"));
    }
    lines.computeIfAbsent(keyword, unused -> new ArrayList<>()).add(line);
  }

  private List<Line> all(String keyword) {
    return lines.getOrDefault(keyword, List.of());
  }

  private @Nullable Line only(String keyword) {
    return all(keyword).isEmpty() ? null : all(keyword).get(0);
  }

  Circuit toCircuit() {
    List<String> forms =
        List.of("from", "to", MATRIX, "pattern").stream().filter(lines::containsKey).toList();
    if (forms.size() != 1) {
      throw new BadInputException(
          source
              + " must give its weights in one way: as 'from' lines, 'to' lines, 'pattern' lines"
              + " or plain rows of numbers");
    }
    String form = forms.get(0);
    neurons = neuronNames(form);
    int size = neurons.size();
    List<String> sensors = all("sensor").stream().map(line -> line.words.get(0)).toList();
    Time time = time(form.equals("pattern") ? Time.DISCRETE : Time.CONTINUOUS);
    double[][] rows = new double[Circuit.WEIGHTS + size + sensors.size() + 1][size];
    rows[Circuit.TAU] = perNeuron("tau", 1);
    rows[Circuit.BIAS] = perNeuron("bias", 0);
    rows[Circuit.INPUT] = perNeuron("input", 0);
    rows[Circuit.START] = perNeuron("start", 0);
    readWeights(form, Arrays.copyOfRange(rows, Circuit.WEIGHTS, Circuit.WEIGHTS + size));
    Set<String> taken = new HashSet<>(neurons);
    for (int i = 0; i < sensors.size(); i++) {
      Line line = all("sensor").get(i);
      if (!taken.add(sensors.get(i))) {
        throw error(line, "the name " + sensors.get(i) + " is taken; choose another");
      }
      rows[Circuit.WEIGHTS + size + i] = numbers(line, 1, size);
    }
    rows[rows.length - 1] = new double[sensors.size()];
    Activation usual = form.equals("pattern") ? Activation.HARDLIMS : Activation.LOGISTIC;
    return new Circuit(time, activation(usual), neurons, sensors, rows);
  }

  private Time time(Time usual) {
    Line line = only("time");
    Time time =
        line == null
            ? usual
            : switch (String.join(" ", line.words).toLowerCase(Locale.ROOT)) {
              case "discrete" -> Time.DISCRETE;
              case "continuous" -> Time.CONTINUOUS;
              default -> throw error(line, "time must be discrete or continuous");
            };
    Line tau = only("tau");
    if (tau != null && time == Time.DISCRETE) {
      throw error(tau, "a discrete net has no time constants; remove tau, or make time continuous");
    }
    if (tau != null && Arrays.stream(perNeuron("tau", 1)).anyMatch(value -> value <= 0)) {
      throw error(tau, "a time constant must be above 0");
    }
    return time;
  }

  private Activation activation(Activation usual) {
    Line line = only("activation");
    if (line == null) {
      return usual;
    }
    Activation activation;
    try {
      activation = Activation.named(String.join("-", line.words));
    } catch (BadInputException e) {
      throw error(line, String.valueOf(e.getMessage()));
    }
    if (activation.equals(Activation.SOFTMAX)) {
      throw error(line, "softmax is no function of one neuron; use another, such as logistic");
    }
    return activation;
  }

  /** As declared, or as the lines of weights name them, or else numbered. */
  private List<String> neuronNames(String form) {
    Line declared = only("neurons");
    Line first = declared != null ? declared : all(form).get(0);
    int count = first.words.size();
    List<String> names = List.of();
    if (declared != null && count == 1 && first.words.get(0).matches("[0-9]{1,9}")) {
      count = Integer.parseInt(first.words.get(0));
    } else if (declared != null || form.equals("from") || form.equals("to")) {
      names =
          declared != null
              ? declared.words
              : all(form).stream().map(line -> line.words.get(0)).collect(Collectors.toList());
      count = names.size();
    }
    if (count == 0 || count > Circuit.MAX_NEURONS || all("sensor").size() > Circuit.MAX_NEURONS) {
      throw error(
          first,
          "a circuit must have 1 to %d neurons, and no more sensors than that, but has %d and %d"
              .formatted(Circuit.MAX_NEURONS, count, all("sensor").size()));
    }
    if (new HashSet<>(names).size() < names.size()) {
      throw error(first, "two neurons have one name; give each its own");
    }
    return names.isEmpty() ? Naming.numbered("n", count) : names;
  }

  /** Fills the weights, [from][to]. */
  private void readWeights(String form, double[][] weights) {
    int size = weights.length;
    List<Line> given = all(form);
    if (form.equals(MATRIX) && given.size() != size) {
      throw error(
          given.get(given.size() - 1),
          "%d neurons need %1$d rows of weights, but there are %d".formatted(size, given.size()));
    }
    boolean[] seen = new boolean[size];
    for (int index = 0; index < given.size(); index++) {
      Line line = given.get(index);
      if (form.equals("pattern")) {
        store(line, weights);
        continue;
      }
      int neuron = form.equals(MATRIX) ? index : Names.find(neurons, line.words.get(0));
      if (neuron < 0 || seen[neuron]) {
        String fault = neuron < 0 ? " is not among " + Names.brief(neurons) : " has two lines";
        throw error(line, "the neuron " + line.words.get(0) + fault);
      }
      seen[neuron] = true;
      double[] row = numbers(line, form.equals(MATRIX) ? 0 : 1, size);
      for (int other = 0; other < size; other++) {
        weights[form.equals("from") ? neuron : other][form.equals("from") ? other : neuron] =
            row[other];
      }
    }
  }

  /** Hebb's rule, with no self-connections. Whole weights keep a tie at exactly 0. */
  private void store(Line line, double[][] weights) {
    double[] pattern = numbers(line, 0, weights.length);
    if (Arrays.stream(pattern).anyMatch(value -> Math.abs(value) != 1)) {
      throw error(line, "a pattern must hold only 1 and -1");
    }
    for (int i = 0; i < pattern.length; i++) {
      for (int j = 0; j < pattern.length; j++) {
        weights[i][j] += i == j ? 0 : pattern[i] * pattern[j];
      }
    }
  }

  /** A value for each neuron, or one for them all. */
  private double[] perNeuron(String keyword, double usual) {
    Line line = only(keyword);
    if (line != null && line.words.size() > 1) {
      return numbers(line, 0, neurons.size());
    }
    double[] values = new double[neurons.size()];
    Arrays.fill(values, line == null ? usual : numbers(line, 0, 1)[0]);
    return values;
  }

  private double[] numbers(Line line, int skip, int count) {
    List<String> words = line.words.subList(skip, line.words.size());
    if (words.size() != count) {
      throw error(
          line,
          "expected %d numbers, one for each neuron, but found %d%s"
              .formatted(
                  count,
                  words.size(),
                  words.size() > count ? "; write decimals with a point" : ""));
    }
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      values[i] = Numbers.parse(words.get(i));
      if (!(Math.abs(values[i]) <= BlowUpException.LIMIT)) {
        throw error(
            line, "value %d, '%.40s', is not a number within 1e100".formatted(i + 1, words.get(i)));
      }
    }
    return values;
  }

  private BadInputException error(Line line, String message) {
    return new BadInputException(source + ", line " + line.number + ": " + message);
  }
}
