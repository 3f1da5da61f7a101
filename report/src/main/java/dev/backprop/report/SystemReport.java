package dev.backprop.report;

import static dev.backprop.report.Prose.number;
import static dev.backprop.report.SystemCharts.describe;
import static dev.backprop.util.Figures.count;

import dev.backprop.dynamics.Attractor;
import dev.backprop.dynamics.Basins;
import dev.backprop.dynamics.Bifurcations;
import dev.backprop.dynamics.Dynamics;
import dev.backprop.dynamics.Eigenvalue;
import dev.backprop.dynamics.FixedPoint;
import dev.backprop.dynamics.Lyapunov;
import dev.backprop.dynamics.PrincipalView;
import dev.backprop.dynamics.Time;
import dev.backprop.dynamics.Trajectory;
import dev.backprop.dynamics.Variable;
import dev.backprop.dynamics.VectorField;
import java.util.List;
import java.util.StringJoiner;

/**
 * Reports on a dynamical system, one for the result of each analysis.
 *
 * <pre>{@code
 * Dynamics dynamics = Dynamics.of(Examples.oscillator());
 * new SystemReport("oscillator", dynamics).of(dynamics.attractor()).write(path);
 * }</pre>
 *
 * @param name what the page calls the system
 * @param dynamics what made the results; it also supplies the rest of a phase portrait
 */
public record SystemReport(String name, Dynamics dynamics) {
  private static final int MAX_LISTED = 20;

  /** A run: its traces, and its way through the phase portrait. */
  public Report of(Trajectory run) {
    double span = run.time(run.size() - 1);
    Page page =
        page()
            .say("This is a run of %s, from the start given.".formatted(duration(span)))
            .say(run.ended() ? "The system ended it." : "")
            .figure("", span, number(span, 4), "Duration", count(run.size(), "row"));
    Portrait portrait = new Portrait(dynamics).runs(List.of(run));
    return finish(page, portrait);
  }

  /** Fixed and slow points: where they lie, and what becomes of a push. */
  public Report of(List<FixedPoint> points) {
    long slow = points.stream().filter(FixedPoint::slow).count();
    long stable = points.stream().filter(FixedPoint::attracts).count();
    Page page =
        page()
            .say(
                "The search found %s, %s of them stable."
                    .formatted(count(points.size() - slow, "fixed point"), count(stable)))
            .figure(
                "stable",
                (double) stable,
                count(stable),
                "Stable fixed points",
                "they draw in their neighbours")
            .figure("", (double) slow, count(slow), "Slow points", "where the state lingers")
            .warn(
                "A search from random starts can miss a point, above all outside the variables' ranges.");
    return finish(page, new Portrait(dynamics).points(points));
  }

  /** Where the run from the system's start settles. */
  public Report of(Attractor attractor) {
    Page page = page().say("The run from its start reaches " + describe(attractor) + ".");
    if (attractor.kind() == Attractor.Kind.CYCLE) {
      page.figure("period", attractor.period(), number(attractor.period(), 6), "Period", unit());
    } else if (attractor.kind() == Attractor.Kind.IRREGULAR) {
      page.warn("That may be chaos, a drift or a very slow approach. The Lyapunov exponent tells.");
    }
    page.figure("time", attractor.time(), number(attractor.time(), 4), "Watched for", unit());
    return finish(page, new Portrait(dynamics).orbit(attractor));
  }

  /** Lyapunov exponents, and whether they mean chaos. */
  public Report of(Lyapunov lyapunov) {
    double largest = lyapunov.largest();
    double error = lyapunov.errors().get(0);
    // Near 0 the estimate is biased by about one e-fold over the whole run.
    double doubt = Math.max(3 * error, 3 / lyapunov.duration());
    Page page =
        page()
            .say(
                largest > doubt
                    ? "The motion is chaotic: a small difference doubles in about %s."
                        .formatted(duration(Math.log(2) / largest))
                    : largest < -doubt || largest == Double.NEGATIVE_INFINITY
                        ? "There is no chaos: nearby states draw together."
                        : "The largest exponent cannot be told from 0: a cycle, or too short a run.")
            .say("That is an average over " + duration(lyapunov.duration()) + " of one run.")
            .figure(
                "largest",
                largest,
                number(largest, 4),
                "Largest Lyapunov exponent",
                "± " + number(error, 2));
    if (lyapunov.exponents().size() > 1) {
      Bars bars = new Bars("e-folds in " + (isDiscrete() ? "a step" : "a unit of time"));
      for (int k = 0; k < lyapunov.exponents().size(); k++) {
        double exponent = lyapunov.exponents().get(k);
        bars.add("exponent " + (k + 1), exponent, exponent > 0 ? Ink.RED : Ink.BLUE);
      }
      page.section("Lyapunov exponents").add("The spectrum", "Above 0, a difference grows.", bars);
    }
    return finish(page, new Portrait(dynamics));
  }

  /** Which starts lead where. */
  public Report of(Basins basins) {
    int found = basins.attractors().size();
    double[] shares = new double[found];
    basins.starts().forEach(start -> shares[start.attractor()] += 1.0 / basins.starts().size());
    int[] order = Points.largest(found, found, attractor -> shares[attractor]);
    double most = basins.share(order[0]);
    Page page =
        page()
            .say(
                "Its %s lead to %s."
                    .formatted(count(basins.starts().size(), "start"), count(found, "outcome")))
            .say("The commonest is " + describe(basins.attractors().get(order[0])) + ".")
            .figure("", found, count(found), "Outcomes", "distinct ones")
            .figure(
                "attractors." + order[0] + ".share",
                most,
                Prose.percent(most),
                "Largest basin",
                "of the starts")
            .warn(
                "A basin that lies between the starts, or outside the variables' ranges, is missed.");
    Bars bars = new Bars("% of the starts");
    for (int rank = 0; rank < found; rank++) {
      String label = (order[rank] + 1) + ": " + describe(basins.attractors().get(order[rank]));
      double share = shares[order[rank]];
      bars.add(
          label, 100 * share, Prose.percent(share), rank < Ink.DISTINCT ? Ink.of(rank) : Ink.GREY);
    }
    String which =
        found > Ink.DISTINCT ? " The " + Ink.DISTINCT + " largest basins are drawn." : "";
    page.section("Basins of attraction")
        .add(
            "Where each start leads",
            "Each dot is a start." + which,
            SystemCharts.basins(basins, order))
        .add("The size of each basin", "", bars);
    return new Report(page);
  }

  /** A bifurcation diagram. */
  public Report of(Bifurcations sweep) {
    List<Bifurcations.Slice> slices = sweep.slices();
    List<Bifurcations.Point> points = sweep.points();
    Page page =
        page()
            .say(
                "As %s goes from %s to %s, the sweep finds %s."
                    .formatted(
                        sweep.parameter(),
                        number(slices.get(0).parameter(), 6),
                        number(slices.get(slices.size() - 1).parameter(), 6),
                        count(points.size(), "bifurcation")))
            .figure(
                "",
                points.size(),
                count(points.size()),
                "Bifurcations",
                "among " + count(slices.size(), "value"))
            .warn(
                "Cycles and chaos are those reached from one start. Other starts may reach others.");
    if (!points.isEmpty()) {
      Bifurcations.Point first = points.get(0);
      page.figure(
          "bifurcations.0.parameter",
          first.parameter(),
          number(first.parameter(), 6),
          "The first, at " + sweep.parameter(),
          SystemCharts.words(first.kind()));
    }
    String kept = isDiscrete() ? "values" : "peaks and troughs";
    Section section =
        page.section("Long-term behaviour")
            .addWide(
                "Bifurcation diagram",
                "The %s of %s that keep coming back.".formatted(kept, sweep.variable()),
                SystemCharts.sweep(sweep));
    Sheet table = new Sheet("Kind", "Period", sweep.parameter(), sweep.variable());
    for (Bifurcations.Point point : points.stream().limit(MAX_LISTED).toList()) {
      table.add(
          SystemCharts.words(point.kind()),
          count(point.period()),
          number(point.parameter(), 7),
          number(point.value(), 4));
    }
    section.add("Bifurcations", first(points.size()), table);
    return new Report(page);
  }

  /** A vector field with its nullclines. */
  public Report of(VectorField field) {
    List<String> axes = field.axes().stream().map(axis -> axis.name()).toList();
    Page page = page().say("This is how it moves over " + Prose.list(axes, "and") + ".");
    if (axes.size() < dynamics.system().variables().size()) {
      page.warn("This is one slice: the other variables are held at their starting values.");
    }
    return finish(page, new Portrait(dynamics).field(field));
  }

  /** Runs along their principal components. */
  public Report of(PrincipalView view) {
    double first = view.explained().get(0);
    double shown = view.explained().stream().limit(2).mapToDouble(share -> share).sum();
    Page page =
        page()
            .say(
                "The directions drawn hold %s of the variance in %s."
                    .formatted(Prose.percent(shown), count(view.runs().size(), "run")))
            .figure(
                "explained.0", first, Prose.percent(first), "First component", "of the variance");
    Bars bars = new Bars("% of the variance");
    for (int k = 0; k < view.explained().size(); k++) {
      double share = view.explained().get(k);
      bars.add("component " + (k + 1), 100 * share, Prose.percent(share), Ink.BLUE);
    }
    Report report = finish(page, new Portrait(dynamics).view(view));
    page.section(Portrait.HEADING).add("Principal components", "", bars);
    return report;
  }

  private Page page() {
    int variables = dynamics.system().variables().size();
    String time = isDiscrete() ? "in discrete time" : "in continuous time";
    return new Page("dynamics report", "The dynamics of " + name)
        .figure("", variables, count(variables), "Variables", time);
  }

  private Report finish(Page page, Portrait portrait) {
    portrait.addTo(page);
    List<Variable> shown = dynamics.system().variables().stream().limit(3).toList();
    String at = Prose.list(shown.stream().map(Variable::name).toList(), "and");
    Sheet table = new Sheet("Kind", at, "Leading eigenvalue");
    for (FixedPoint point : portrait.points().stream().limit(MAX_LISTED).toList()) {
      table.add(describe(point), place(point, shown), text(point.eigenvalues().get(0)));
    }
    String rule =
        "A push grows if an eigenvalue's "
            + (isDiscrete() ? "size is above 1. " : "real part is above 0. ");
    page.section("Fixed points")
        .add("Where the state stands still", rule + first(portrait.points().size()), table);
    return new Report(page);
  }

  private static String place(FixedPoint point, List<Variable> variables) {
    StringJoiner place = new StringJoiner(", ");
    for (int i = 0; i < variables.size(); i++) {
      double roundOff = 1e-10 * (variables.get(i).high() - variables.get(i).low());
      place.add(number(Math.abs(point.state().get(i)) < roundOff ? 0 : point.state().get(i), 4));
    }
    return place.toString();
  }

  private static String text(Eigenvalue value) {
    return number(value.real())
        + (value.imaginary() == 0 ? "" : " ± " + number(Math.abs(value.imaginary())) + "i");
  }

  private static String first(int count) {
    return count > MAX_LISTED
        ? "The first " + MAX_LISTED + " of " + count(count) + " are listed."
        : "";
  }

  private boolean isDiscrete() {
    return dynamics.system().time() == Time.DISCRETE;
  }

  private String unit() {
    return isDiscrete() ? "steps" : "units of time";
  }

  private String duration(double time) {
    return number(time, 4) + " " + unit();
  }
}
