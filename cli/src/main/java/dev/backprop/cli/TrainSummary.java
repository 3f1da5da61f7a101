package dev.backprop.cli;

import dev.backprop.data.Encoder;
import dev.backprop.data.Kind;
import dev.backprop.io.CsvWriter;
import dev.backprop.model.Curves;
import dev.backprop.model.Explanation.Importance;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
import dev.backprop.util.Figures;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What {@code train} says of the model that it made. */
final class TrainSummary {
  private static final int NAMES_SHOWN = 6;

  private TrainSummary() {}

  static void print(PrintWriter out, Model model, double seconds, List<Importance> importances) {
    Provenance provenance = model.provenance();
    String trainer = provenance.settings().get("trainer");
    out.println(
        Terminal.printable(
            "Trained %s %s%s in %s s."
                .formatted(
                    model.members().size() == 1 ? "one" : "an ensemble of",
                    model,
                    trainer == null ? "" : " with " + trainer,
                    Text.number(seconds, 2))));
    out.println(Terminal.printable("Inputs: " + inputs(model) + "."));
    if (isAutomatic(model)) {
      out.println("Recipes: " + provenance.settings().get(Provenance.RECIPES) + ".");
    } else {
      provenance.curves().ifPresent(curves -> out.println("Run: " + describe(curves) + "."));
    }
    if (!importances.isEmpty()) {
      out.println(Terminal.printable("Depends most on: " + leading(importances) + "."));
    }
    ScorePrinter.summary(out, provenance.scores());
    ScorePrinter.cautions(out, provenance);
    List<Score> heldOut = provenance.scores().getOrDefault(Provenance.HELD_OUT, List.of());
    ScorePrinter.details(out, heldOut);
    out.println();
    if (!heldOut.isEmpty()) {
      out.println(
          "The held-out rows neither trained nor chose the networks that predicted them. 'linear'"
              + " is a\nlinear model on the same rows. The saved model then learned from every row.");
    }
    if (provenance.scores().containsKey(Provenance.VALIDATION)
        && !provenance.scores().containsKey(Provenance.TEST)) {
      out.println(
          "The validation rows chose the epoch, so they flatter it a little; --test does not.");
    }
  }

  static boolean isAutomatic(Model model) {
    return model.provenance().settings().containsKey(Provenance.RECIPES);
  }

  private static String leading(List<Importance> importances) {
    return importances.stream()
        .limit(NAMES_SHOWN)
        .map(input -> ExplainCommand.describe(input) + " " + Math.round(100 * input.share()) + "%")
        .collect(Collectors.joining(", "));
  }

  /** Such as {@code number (age, fare); category (sex)}. */
  private static String inputs(Model model) {
    Map<Kind, List<String>> byKind = new EnumMap<>(Kind.class);
    for (Encoder encoder : model.encoding().encoders()) {
      byKind.computeIfAbsent(encoder.kind(), kind -> new ArrayList<>()).add(encoder.column());
    }
    List<String> parts = new ArrayList<>();
    byKind.forEach(
        (kind, names) -> {
          String shown = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)));
          String more = names.size() > NAMES_SHOWN ? ", ..." : "";
          parts.add(Figures.count(names.size(), kind + " column") + " (" + shown + more + ")");
        });
    return String.join("; ", parts);
  }

  static String describe(Curves curves) {
    return "stopped after %s because %s; kept epoch %s"
        .formatted(
            Figures.count(curves.epochs(), "epoch"),
            curves.stop().description(),
            curves.bestEpoch());
  }

  static void writeHistory(Curves curves, PrintWriter out) {
    CsvWriter csv = new CsvWriter(out);
    curves.columns().forEach(csv::text);
    csv.endRow();
    List<double[]> columns = curves.columns().stream().map(curves::column).toList();
    for (int row = 0; row < curves.rows(); row++) {
      for (double[] column : columns) {
        csv.number(column[row]);
      }
      csv.endRow();
    }
    csv.flush();
  }
}
