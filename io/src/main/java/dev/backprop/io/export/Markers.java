package dev.backprop.io.export;

import dev.backprop.data.Numbers;
import dev.backprop.data.Words;
import dev.backprop.model.Model;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The further words and numbers, such as -200, that meant a missing value in a model's training.
 */
record Markers(List<String> given) {
  static Markers of(Model model) {
    return new Markers(model.missingWords());
  }

  /** Those that a raw row can hold. */
  List<Double> numbers() {
    return given.stream().map(Numbers::parse).filter(Double::isFinite).distinct().toList();
  }

  /** All the text that means a missing value, in lower case. */
  List<String> words() {
    return Stream.concat(Words.missingWords().stream(), given.stream())
        .map(word -> word.strip().toLowerCase(Locale.ROOT))
        .distinct()
        .toList();
  }
}
