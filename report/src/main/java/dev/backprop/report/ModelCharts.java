package dev.backprop.report;

import dev.backprop.model.Curves;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.net.Loss;
import dev.backprop.train.History;
import dev.backprop.train.Stop;
import dev.backprop.util.Figures;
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
        Figures.count(first.network().weightCount(), "weight")
            + ", between scaled values."
            + (members > 1 ? " It is the first of an ensemble of " + members + "." : "")
            + (model.isRecurrent() ? " A dashed line feeds back from an earlier step." : ""),
        Wiring.of(first, first.weights()));
    section.facts(model.provenance().settings());
  }

  private String lossName() {
    Map<String, String> settings = model.provenance().settings();
    String loss = settings.getOrDefault("loss", "loss");
    if (!loss.equals(Loss.SQUARED_ERROR.name())) {
      return loss;
    }
    boolean scaled = model.targets().size() > 1 || settings.containsKey(Provenance.RECIPES);
    return "mean squared error of " + (scaled ? "scaled targets" : model.targets().get(0));
  }

  private void addCurves(Section section, Curves curves) {
    double[] epochs = curves.column(History.EPOCH);
    double[] validation =
        curves.columns().contains(History.VALIDATION)
            ? curves.column(History.VALIDATION)
            : new double[0];
    boolean validated = Points.range(validation).getCount() > 0;
    Plot plot =
        new Plot(Axis.counting("epoch"), Axis.wide(lossName()))
            .line("training", Ink.BLUE, epochs, curves.column(History.LOSS));
    if (validated) {
      plot.dashed("validation", Ink.RED, epochs, validation);
    }
    plot.mark(
        (validated ? "best epoch: " : "weights kept: epoch ") + Figures.count(curves.bestEpoch()),
        curves.bestEpoch());
    String why = curves.stop() == Stop.EPOCHS ? "" : ", when " + curves.stop().description();
    String end = Figures.count(curves.epochs(), "epoch") + why;
    String whose = model.members().size() > 1 ? "One network's training" : "Training";
    section.add("Learning curves", whose + " ended after " + end + ".", plot);
    if (curves.stop() == Stop.DIVERGED || curves.stop() == Stop.CANCELLED) {
      page.warn("Training ended after only " + end + ".");
    }
  }
}
