package dev.backprop.report;

import dev.backprop.model.Curves;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.train.History;
import dev.backprop.train.Stop;
import java.util.Map;

/** What a model holds about itself: how its training went, its network and its settings. */
record ModelCharts(Page page, Model model) {
  void add() {
    Section section = page.section("The network and its training");
    model.provenance().curves().ifPresent(curves -> addCurves(section, curves));
    Member first = model.members().get(0);
    int members = model.members().size();
    section.add(
        "The " + first.network() + " network",
        Prose.count(first.network().weightCount(), "weight")
            + ", between scaled values."
            + (members > 1 ? " It is the first of an ensemble of " + members + "." : "")
            + (model.isRecurrent() ? " A dashed line feeds back from an earlier step." : ""),
        Wiring.of(first, first.weights()));
    section.facts(model.provenance().settings());
  }

  private void addCurves(Section section, Curves curves) {
    double[] epochs = curves.column(History.EPOCH);
    double[] validation = curves.column(History.VALIDATION);
    boolean validated = Points.range(validation).getCount() > 0;
    Map<String, String> settings = model.provenance().settings();
    Plot plot =
        new Plot(
                Axis.counting("epoch"),
                Axis.wide(
                    settings.getOrDefault("loss", "loss").replace("squared-", "mean squared ")))
            .line("training", Ink.BLUE, epochs, curves.column(History.LOSS));
    if (validated) {
      plot.dashed("validation", Ink.RED, epochs, validation);
    }
    plot.mark(
        (validated ? "best epoch: " : "weights kept: epoch ") + Prose.count(curves.bestEpoch()),
        curves.bestEpoch());
    String why = curves.stop() == Stop.EPOCHS ? "" : ", when " + curves.stop().description();
    String end = Prose.count(curves.epochs(), "epoch") + why;
    section.add("Learning curves", "Training ended after " + end + ".", plot);
    if (curves.stop() == Stop.DIVERGED || curves.stop() == Stop.CANCELLED) {
      page.warn("Training ended after only " + end + ".");
    }
  }
}
