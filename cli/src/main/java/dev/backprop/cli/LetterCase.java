package dev.backprop.cli;

import dev.backprop.data.CategoryEncoder;
import dev.backprop.data.Column;
import dev.backprop.data.Decoder;
import dev.backprop.data.Encoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.data.Words;
import dev.backprop.model.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Names the labels of a table that differ from a model's only in letter case. */
final class LetterCase {
  private LetterCase() {}

  /** A line for the first such label of each column. */
  static List<String> notes(Model model, Table table) {
    List<String> notes = new ArrayList<>();
    for (Encoder encoder : model.encoding().encoders()) {
      if (encoder instanceof CategoryEncoder category) {
        table.find(category.column()).ifPresent(given -> examine(given, category.levels(), notes));
      }
    }
    for (Decoder decoder : model.decoding().decoders()) {
      if (decoder instanceof LabelDecoder classes) {
        table.find(classes.column()).ifPresent(given -> examine(given, classes.labels(), notes));
      }
    }
    return notes;
  }

  private static void examine(Column column, List<String> known, List<String> notes) {
    Set<String> exact = Set.copyOf(known);
    Map<String, List<String>> folded =
        known.stream().collect(Collectors.groupingBy(label -> label.toLowerCase(Locale.ROOT)));
    for (String label : column.levels()) {
      List<String> alike = folded.get(label.toLowerCase(Locale.ROOT));
      if (alike != null && !exact.contains(label)) {
        String outcome = folded.size() == known.size() ? "is taken for" : "is kept apart from";
        notes.add(
            "in column %s, %s %s the model's %s"
                .formatted(
                    Words.quote(column.name()),
                    Words.quote(label),
                    outcome,
                    Words.quote(alike.get(0))));
        return;
      }
    }
  }
}
