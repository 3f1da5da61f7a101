package dev.backprop.report;

import dev.backprop.dynamics.Attractor;
import dev.backprop.dynamics.DynamicalSystem;
import dev.backprop.dynamics.Dynamics;
import dev.backprop.dynamics.FixedPoint;
import dev.backprop.dynamics.PrincipalView;
import dev.backprop.dynamics.Stepping;
import dev.backprop.dynamics.Time;
import dev.backprop.dynamics.Trajectory;
import dev.backprop.dynamics.VectorField;
import dev.backprop.util.BadInputException;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A phase portrait and the traces of its runs. What it is not given, it asks the library for where
 * that is quick: a run, and of a small system the fixed points and the vector field.
 */
final class Portrait {
  static final String HEADING = "The state and its motion";
  private static final int SMALL = 3;
  private static final int ARROWS_A_SIDE = 21;

  private final Dynamics dynamics;
  private final DynamicalSystem system;
  private @Nullable List<Trajectory> runs;
  private @Nullable List<FixedPoint> points;
  private @Nullable VectorField field;
  private @Nullable PrincipalView view;
  private List<List<Double>> cycle = List.of();

  Portrait(Dynamics dynamics) {
    this.dynamics = dynamics;
    system = dynamics.system();
  }

  Portrait runs(List<Trajectory> runs) {
    this.runs = runs;
    return this;
  }

  Portrait points(List<FixedPoint> points) {
    this.points = points;
    return this;
  }

  Portrait field(VectorField field) {
    this.field = field;
    return this;
  }

  Portrait view(PrincipalView view) {
    this.view = view;
    return runs(view.runs());
  }

  Portrait orbit(Attractor attractor) {
    cycle = attractor.kind() == Attractor.Kind.CYCLE ? attractor.orbit() : List.of();
    return this;
  }

  List<FixedPoint> points() {
    if (points == null) {
      boolean small = system.variables().size() <= SMALL;
      points = small ? unlessRefused(() -> exact().fixedPoints()) : List.of();
    }
    return points;
  }

  void addTo(Page page) {
    List<Trajectory> shown = runs != null ? runs : unlessRefused(() -> List.of(smoothRun()));
    Section section = page.section(HEADING);
    int variables = system.variables().size();
    if (view == null && (field != null || variables <= 2)) {
      addFlow(section, shown);
    } else if (view != null || (variables > SMALL && !shown.isEmpty())) {
      addView(section, view != null ? view : PrincipalView.of(shown, 2), shown);
    } else {
      for (int across = 0; across < 2; across++) {
        List<String> names = List.of(system.names().get(across), system.names().get(2));
        Plot plot = new Plot(Axis.of(names.get(0)), Axis.of(names.get(1))).tall();
        section.add(
            "Phase portrait in " + Prose.list(names, "and"), "", draw(plot, shown, along(names)));
      }
    }
    if (shown.isEmpty()) {
      return;
    }
    Trajectory run = shown.get(0);
    int drawn = variables <= 2 && view == null ? variables : 0;
    if (drawn > 0) {
      Plot plot = new Plot(SystemCharts.timeAxis(run.time()), Axis.of("state"));
      for (int i = 0; i < drawn; i++) {
        String name = run.variables().get(i);
        plot.beaded(name, i == 0 ? Ink.RED : Ink.GREEN, run.times(), run.column(name));
      }
      section.add("The run over time", "", plot);
    }
    List<String> others = run.columns().subList(drawn, run.columns().size());
    SystemCharts.addTraces(page.section("Traces"), shown, others);
  }

  private void addFlow(Section section, List<Trajectory> shown) {
    int resolution = system.variables().size() == 1 ? 200 : ARROWS_A_SIDE;
    VectorField flow = field != null ? field : exact().field(List.of(), resolution);
    List<String> axes = flow.axes().stream().map(axis -> axis.name()).toList();
    // Runs and fixed points leave a slice of a larger system, so they would mislead there.
    boolean whole = axes.size() == system.variables().size();
    if (axes.size() == 1) {
      section.add(
          "Phase line",
          "The state grows where the curve is above zero, and shrinks where it is below.",
          SystemCharts.line(flow, system.time(), whole ? points() : List.of()));
    } else {
      Plot plot = SystemCharts.plane(flow);
      section.add(
          "Phase portrait",
          "Arrows show which way the state moves, with the parameters as they start. On its"
              + " nullcline a variable stands still.",
          whole ? draw(plot, shown, along(axes)) : plot);
    }
  }

  private void addView(Section section, PrincipalView view, List<Trajectory> shown) {
    if (view.axes().size() > 1) {
      Plot plot = new Plot(component(view, 0), component(view, 1)).tall();
      section.add(
          "Phase portrait",
          "The state is seen along the two directions in which it varies most.",
          draw(plot, shown, view::project));
    }
  }

  private static Axis component(PrincipalView view, int index) {
    String share = Prose.percent(view.explained().get(index));
    return Axis.of("component " + (index + 1) + " (" + share + " of the variance)");
  }

  private Plot draw(Plot plot, List<Trajectory> shown, UnaryOperator<double[]> place) {
    SystemCharts.addRuns(plot, shown, place);
    List<double[]> lap = cycle.stream().map(state -> place.apply(array(state))).toList();
    double[] x = Points.each(lap, point -> point[0]);
    double[] y = Points.each(lap, point -> point[1]);
    if (system.time() == Time.DISCRETE) {
      plot.markers("ring", "cycle", Ink.PURPLE, x, y);
    } else {
      plot.pieces("cycle", Ink.BLACK, x, y);
    }
    return SystemCharts.addPoints(plot, points(), point -> place.apply(array(point.state())));
  }

  private UnaryOperator<double[]> along(List<String> names) {
    int across = system.names().indexOf(names.get(0));
    int up = system.names().indexOf(names.get(1));
    return state -> new double[] {state[across], state[up]};
  }

  private static double[] array(List<Double> state) {
    return Points.each(state, value -> value);
  }

  private Trajectory smoothRun() {
    double interval = system.time() == Time.DISCRETE ? 1 : system.duration() / (Plot.MAX_PATH - 1);
    return dynamics.simulate(system.duration(), interval, List.of());
  }

  private Dynamics exact() {
    return dynamics.stepping(Stepping.DEFAULTS);
  }

  /** An extra that cannot be had, as when a run blows up, must not cost the user the report. */
  private static <T> List<T> unlessRefused(Supplier<List<T>> analysis) {
    try {
      return analysis.get();
    } catch (BadInputException e) {
      return List.of();
    }
  }
}
