package dev.backprop.cli;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import dev.backprop.net.Block;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The weights of {@code classic} as JSON: two matrices, [from][to], and two rows of biases. */
record ClassicWeights(Path file, JsonObject json) {
  private static final List<String> MATRICES = List.of("inputToHidden", "hiddenToOutput");
  private static final List<String> BIASES = List.of("hiddenBias", "outputBias");

  static ClassicWeights read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new ClassicWeights(file, JsonParser.object().from(in));
    } catch (JsonParserException | StackOverflowError e) {
      throw new BadInputException(file + " is not a JSON object of weights: " + e.getMessage(), e);
    }
  }

  int hidden() {
    return json.get(BIASES.get(0)) instanceof List<?> biases ? biases.size() : 1;
  }

  double[] flatten(Network network) {
    double[] weights = new double[network.weightCount()];
    for (Block block : network.blocks()) {
      String name = MATRICES.get(block.layer());
      if (!(json.get(name) instanceof List<?> rows) || rows.size() != block.fanIn()) {
        throw new BadInputException(file + ": " + name + " must have " + block.fanIn() + " rows");
      }
      for (int from = 0; from < block.fanIn(); from++) {
        copy(
            "each row of " + name,
            rows.get(from),
            block.width(),
            weights,
            block.weightIndex(from, 0));
      }
      String bias = BIASES.get(block.layer());
      copy(bias, json.get(bias), block.width(), weights, block.biasIndex(0));
    }
    return weights;
  }

  private void copy(String name, @Nullable Object row, int width, double[] weights, int at) {
    if (!(row instanceof List<?> numbers)
        || numbers.size() != width
        || !numbers.stream().allMatch(Number.class::isInstance)) {
      throw new BadInputException(file + ": " + name + " must be a list of " + width + " numbers");
    }
    for (int i = 0; i < width; i++) {
      weights[at + i] = ((Number) numbers.get(i)).doubleValue();
    }
  }

  static String json(Network network, double[] weights) {
    JsonObject json = new JsonObject();
    for (Block block : network.blocks()) {
      List<double[]> rows = new ArrayList<>();
      for (int at = block.offset(); at < block.end(); at += block.width()) {
        rows.add(Arrays.copyOfRange(weights, at, at + block.width()));
      }
      json.put(MATRICES.get(block.layer()), rows.subList(1, rows.size()));
      json.put(BIASES.get(block.layer()), rows.get(0));
    }
    return JsonWriter.string(json);
  }
}
