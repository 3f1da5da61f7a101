package dev.backprop.io.imports;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Feature;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The text of a FANN network: neurons numbered through all layers, each with its connections. */
final class FannFile {
  /** A neuron computes {@code f(steepness sum(weight source))}; one with no sources is a bias. */
  record Neuron(int function, double steepness, List<Integer> sources, List<Double> weights) {}

  /** A program in a comma locale writes 0,5. Commas that separate have a space after them. */
  private static final Pattern DECIMAL_COMMA = Pattern.compile("(?<=\\d),(?=\\d)");

  private static final Pattern SEPARATORS = Pattern.compile("[\\s(),]+");

  /** Each layer's neurons, its bias among them. */
  final List<Integer> layerSizes = new ArrayList<>();

  final List<Neuron> neurons = new ArrayList<>();
  private final Map<String, String> values = new HashMap<>();
  private final boolean shortcut;

  FannFile(String text) {
    String version = text.lines().findFirst().orElse("").strip();
    if (version.startsWith("FANN_FIX")) {
      throw new BadInputException(
          "it is a fixed-point network, whose rounding a model cannot repeat; import the file that"
              + " fann_save wrote, not that of fann_save_to_fixed");
    } else if (!List.of("FANN_FLO_2.1", "FANN_FLO_2.0").contains(version)) {
      throw new BadInputException(
          "only FANN's formats 2.0 and 2.1 are supported; load it in FANN 2 and save it again");
    }
    for (String line : text.lines().toList()) {
      int equals = line.indexOf('=');
      if (equals > 0) { // The two long keys carry a legend in brackets.
        values.put(
            line.substring(0, equals).strip().split("[ (]", 2)[0], line.substring(equals + 1));
      }
    }
    shortcut = numbers("network_type", 1)[0] == 1;
    long total = 0;
    for (double size : numbers("layer_sizes", whole(numbers("num_layers", 1)[0], "num_layers"))) {
      layerSizes.add(whole(size, "a layer's size"));
      total += (long) size;
    }
    require(layerSizes.size() >= 2, "there must be at least two layers", layerSizes.size());
    require(inputs() > 0 && outputs() > 0, "there must be inputs and outputs", layerSizes);
    readNeurons(numbers("neurons", 3 * total));
  }

  private void readNeurons(double[] described) {
    long count = 0;
    for (int at = 0; at < described.length; at += 3) {
      count += whole(described[at], "a neuron's number of inputs");
    }
    double[] connections = numbers("connections", 2 * count);
    if (!values.getOrDefault("connections", "").strip().endsWith(")")) {
      throw new BadInputException("its last connection is unfinished, so the file is cut short");
    }
    int next = 0;
    for (int size : layerSizes) {
      int earlier = neurons.size();
      for (int at = 3 * earlier; at < 3 * (earlier + size); at += 3) {
        List<Integer> sources = new ArrayList<>();
        List<Double> weights = new ArrayList<>();
        for (int i = 0; i < described[at]; i++) {
          int source = whole(connections[next++], "a connection's source");
          require(
              source < earlier,
              "a connection must come from an earlier layer",
              "from neuron " + source);
          sources.add(source);
          weights.add(connections[next++]);
        }
        neurons.add(
            new Neuron(
                whole(described[at + 1], "an activation"), described[at + 2], sources, weights));
      }
    }
  }

  int inputs() {
    return layerSizes.get(0) - 1;
  }

  /** A layered net has a bias even in its output layer; a shortcut net only among its inputs. */
  int outputs() {
    return layerSizes.get(layerSizes.size() - 1) - (shortcut ? 0 : 1);
  }

  boolean isScaled() {
    return values.containsKey("scale_included") && numbers("scale_included", 1)[0] == 1;
  }

  /** For side "in" or "out": {@code ((x - mean) / deviation + 1) factor + new_min}. */
  List<Feature> scaling(String side, int count) {
    if (!isScaled()) {
      return Collections.nCopies(count, Feature.IDENTITY);
    }
    double[] mean = floats("scale_mean_" + side, count);
    double[] deviation = floats("scale_deviation_" + side, count);
    double[] least = floats("scale_new_min_" + side, count);
    double[] factor = floats("scale_factor_" + side, count);
    List<Feature> features = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      features.add(
          deviation[i] == 0
              ? Feature.IDENTITY
              : Feature.linear(mean[i], factor[i] / deviation[i], factor[i] + least[i]));
    }
    return features;
  }

  /** FANN keeps its scaling in float32, whatever the type of its weights. */
  private double[] floats(String key, int count) {
    return Arrays.stream(numbers(key, count)).map(value -> (float) value).toArray();
  }

  private double[] numbers(String key, long count) {
    String text = values.get(key);
    if (text == null) {
      throw new BadInputException(
          "it has no line '" + key + "', so the file is cut short or damaged");
    }
    double[] numbers;
    try {
      numbers =
          SEPARATORS
              .splitAsStream(DECIMAL_COMMA.matcher(text).replaceAll("."))
              .filter(word -> !word.isEmpty())
              .mapToDouble(Double::parseDouble)
              .toArray();
    } catch (NumberFormatException e) {
      throw new BadInputException("the line '" + key + "' holds something that is not a number", e);
    }
    if (numbers.length != count) {
      throw new BadInputException(
          "the line '%s' has %s numbers in place of %s, so the file is cut short or damaged"
              .formatted(key, numbers.length, count));
    }
    require(
        Arrays.stream(numbers).allMatch(Double::isFinite),
        "the line '" + key + "' must be finite",
        "not");
    return numbers;
  }

  private static int whole(double value, String what) {
    if (!(value >= 0 && value == (int) value)) {
      require(false, what + " must be a whole number from 0 up", value);
    }
    return (int) value;
  }
}
