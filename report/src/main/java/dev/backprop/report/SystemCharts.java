package dev.backprop.report;

import static dev.backprop.report.Points.each;

import dev.backprop.dynamics.Attractor;
import dev.backprop.dynamics.Basins;
import dev.backprop.dynamics.Bifurcations;
import dev.backprop.dynamics.FixedPoint;
import dev.backprop.dynamics.Stability;
import dev.backprop.dynamics.Time;
import dev.backprop.dynamics.Trajectory;
import dev.backprop.dynamics.Variable;
import dev.backprop.dynamics.VectorField;
import dev.backprop.util.Figures;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** The pictures of a dynamical system. */
final class SystemCharts {
  private static final int MAX_TRACES = 12;
  private static final int MAX_RUNS = 8;

  private SystemCharts() {}

  static void addTraces(Section section, List<Trajectory> runs, List<String> columns) {
    if (columns.size() > MAX_TRACES) {
      section.lead(
          "The first " + MAX_TRACES + " of " + Figures.count(columns.size()) + " quantities.");
    }
    for (String column : columns.stream().limit(MAX_TRACES).toList()) {
      Plot plot = new Plot(timeAxis(runs.get(0).time()), Axis.of(""));
      for (int run = 0; run < Math.min(runs.size(), Ink.DISTINCT); run++) {
        plot.beaded("", Ink.of(run), runs.get(run).times(), runs.get(run).column(column));
      }
      if (columns.size() <= 2) {
        section.add(column, "", plot);
      } else {
        section.addSmall(column, plot);
      }
    }
  }

  static Axis timeAxis(Time time) {
    return time == Time.DISCRETE ? Axis.counting("step") : Axis.of("time");
  }

  /** The flow on a line: the rate of change against the state. */
  static Plot line(VectorField field, Time time, List<FixedPoint> points) {
    Variable x = field.axes().get(0);
    String rate = (time == Time.DISCRETE ? "change of %s in a step" : "d%s/dt").formatted(x.name());
    Plot plot =
        new Plot(axis(x), Axis.of(rate))
            .line(
                "",
                Ink.BLUE,
                each(field.arrows(), arrow -> arrow.position().get(0)),
                each(field.arrows(), arrow -> arrow.velocity().get(0)))
            .guide("", x.low(), 0, x.high(), 0);
    return addPoints(plot, points, point -> new double[] {point.state().get(0), 0});
  }

  /** The flow on a plane, with its nullclines. */
  static Plot plane(VectorField field) {
    List<VectorField.Arrow> arrows =
        field.arrows().stream()
            .filter(arrow -> Math.hypot(arrow.velocity().get(0), arrow.velocity().get(1)) > 0)
            .toList();
    Plot plot =
        new Plot(axis(field.axes().get(0)), axis(field.axes().get(1)))
            .tall()
            .arrows(
                each(arrows, arrow -> arrow.position().get(0)),
                each(arrows, arrow -> arrow.position().get(1)),
                each(arrows, arrow -> arrow.velocity().get(0)),
                each(arrows, arrow -> arrow.velocity().get(1)));
    for (int axis = 0; axis < 2; axis++) {
      String name = field.axes().get(axis).name();
      DoubleStream.Builder x = DoubleStream.builder();
      DoubleStream.Builder y = DoubleStream.builder();
      for (VectorField.Segment piece : field.nullclines()) {
        if (piece.variable().equals(name)) {
          x.add(piece.x1()).add(piece.x2()).add(Double.NaN);
          y.add(piece.y1()).add(piece.y2()).add(Double.NaN);
        }
      }
      Ink ink = axis == 0 ? Ink.RED : Ink.GREEN;
      plot.pieces(name + " nullcline", ink, x.build().toArray(), y.build().toArray());
    }
    return plot;
  }

  /** Draws runs where {@code view} puts their states. Steps are dots, since they jump. */
  static Plot addRuns(Plot plot, List<Trajectory> runs, Function<double[], double[]> view) {
    for (Trajectory run : runs.stream().limit(MAX_RUNS).toList()) {
      int[] rows = Points.sample(run.size(), Plot.MAX_PATH / (runs.size() > 1 ? 2 : 1));
      double[] x = new double[rows.length];
      double[] y = new double[rows.length];
      for (int i = 0; i < rows.length; i++) {
        double[] place = view.apply(run.state(rows[i]));
        x[i] = place[0];
        y[i] = place[1];
      }
      String name = runs.size() > 1 ? "runs" : "run";
      if (run.time() == Time.DISCRETE) {
        plot.dots(name, Ink.BLUE, x, y);
      } else {
        plot.path(name, Ink.BLUE, x, y);
      }
      plot.markers("start", "start", Ink.BLUE, new double[] {x[0]}, new double[] {y[0]});
    }
    return plot;
  }

  static Plot addPoints(Plot plot, List<FixedPoint> points, Function<FixedPoint, double[]> view) {
    for (FixedPoint point : points.stream().limit(100).toList()) {
      double[] place = view.apply(point);
      String shape =
          point.attracts() ? "disc" : point.stability() == Stability.SADDLE ? "diamond" : "ring";
      Ink ink = point.slow() || point.stability() == Stability.MARGINAL ? Ink.GREY : Ink.BLACK;
      plot.markers(shape, describe(point), ink, new double[] {place[0]}, new double[] {place[1]});
    }
    return plot;
  }

  static Plot sweep(Bifurcations sweep) {
    DoubleStream.Builder[] columns = new DoubleStream.Builder[6];
    Arrays.setAll(columns, i -> DoubleStream.builder());
    for (Bifurcations.Slice slice : sweep.slices()) {
      for (double value :
          slice.kind() == Attractor.Kind.FIXED_POINT ? List.<Double>of() : slice.visited()) {
        columns[0].add(slice.parameter());
        columns[1].add(value);
      }
      for (Bifurcations.Branch branch : slice.fixedPoints()) {
        int at = branch.stability() == Stability.STABLE ? 2 : 4;
        columns[at].add(slice.parameter());
        columns[at + 1].add(branch.value());
      }
    }
    List<Bifurcations.Slice> slices = sweep.slices();
    double[] ends = {slices.get(0).parameter(), slices.get(slices.size() - 1).parameter()};
    Axis parameter =
        Axis.of(sweep.parameter()).within(Math.min(ends[0], ends[1]), Math.max(ends[0], ends[1]));
    return new Plot(parameter, Axis.of(sweep.variable()))
        .tall()
        .dust(
            "unstable fixed point",
            Ink.ORANGE,
            columns[4].build().toArray(),
            columns[5].build().toArray())
        .dust(
            "stable fixed point",
            Ink.BLACK,
            columns[2].build().toArray(),
            columns[3].build().toArray())
        .dust(
            "cycle or chaos", Ink.BLUE, columns[0].build().toArray(), columns[1].build().toArray())
        .markers(
            "ring",
            "bifurcation",
            Ink.RED,
            each(sweep.points(), Bifurcations.Point::parameter),
            each(sweep.points(), Bifurcations.Point::value));
  }

  /** The starts, coloured by where they lead; {@code order} lists the attractors to tell apart. */
  static Plot basins(Basins basins, int[] order) {
    boolean plane = basins.axes().size() > 1;
    Plot plot =
        new Plot(
            axis(basins.axes().get(0)),
            plane ? axis(basins.axes().get(1)) : Axis.counting("attractor"));
    for (int rank = 0; rank < Math.min(order.length, Ink.DISTINCT); rank++) {
      int attractor = order[rank];
      List<Basins.Start> starts =
          basins.starts().stream().filter(start -> start.attractor() == attractor).toList();
      plot.tiles(
          (attractor + 1) + ": " + describe(basins.attractors().get(attractor)),
          Ink.of(rank),
          each(starts, start -> start.position().get(0)),
          each(starts, start -> plane ? start.position().get(1) : attractor + 1));
    }
    return plane ? plot.tall() : plot;
  }

  static String describe(FixedPoint point) {
    return point.slow() ? "slow point" : words(point.stability());
  }

  static String describe(Attractor attractor) {
    Stability stability = attractor.stability();
    String kind =
        stability == null
            ? "a"
            : (stability == Stability.UNSTABLE ? "an " : "a ") + words(stability);
    return switch (attractor.kind()) {
      case FIXED_POINT -> kind + " fixed point";
      case CYCLE -> kind + " cycle of period " + Prose.number(attractor.period(), 4);
      case IRREGULAR -> "motion that does not repeat";
      case ENDED -> "the end of its task";
      case BLOW_UP -> "a blow-up";
    };
  }

  static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ').replace("hopf", "Hopf");
  }

  private static Axis axis(Variable variable) {
    return Axis.of(variable.name()).within(variable.low(), variable.high());
  }
}
