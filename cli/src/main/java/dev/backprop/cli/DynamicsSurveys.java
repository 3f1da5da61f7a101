package dev.backprop.cli;

import static dev.backprop.cli.Sheet.fields;

import dev.backprop.dynamics.Basins;
import dev.backprop.dynamics.Bifurcations;
import dev.backprop.dynamics.Bifurcations.Slice;
import dev.backprop.dynamics.Dynamics;
import dev.backprop.dynamics.Variable;
import dev.backprop.dynamics.VectorField;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Naming;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The analyses of {@code dynamics} that cover a grid of states or a range of a parameter. */
final class DynamicsSurveys {
  private static final String WATCH =
      "How long to watch each run (default: 4,000 steps, or 250 time constants).";

  private DynamicsSurveys() {}

  private static List<String> names(List<Variable> axes) {
    return axes.stream().map(Variable::name).toList();
  }

  /** The options of a grid. */
  abstract static class Gridded extends SystemCommand {
    @Option(
        names = "--axes",
        split = ",",
        paramLabel = "NAME",
        description = "One or two variables (default: the first). The others keep their starts.")
    List<String> axes = new ArrayList<>();

    @Option(names = "--resolution", paramLabel = "N", description = "Points a side (default: 25).")
    int resolution = 25;
  }

  @Command(name = "basins", description = "Map which starts lead to which attractor.")
  static final class BasinMap extends Gridded {
    private static final int MOST_NOTED = 20;

    @Option(
        names = "--starts",
        paramLabel = "N",
        description = "Use this many random states, in place of a grid.")
    @Nullable Integer starts;

    @Option(names = "--duration", paramLabel = "T", description = WATCH)
    @Nullable Double duration;

    @Override
    void analyse(Dynamics dynamics) {
      if (starts != null && (!axes.isEmpty() || parsed().hasMatchedOption("--resolution"))) {
        throw usage("--starts takes the place of a grid, so it cannot go with a grid's options");
      }
      double horizon = duration == null ? dynamics.horizon() : duration;
      Basins basins =
          starts == null
              ? dynamics.basins(axes, resolution, horizon)
              : dynamics.basins(starts, horizon);
      List<Object> attractors = new ArrayList<>();
      for (int index = 0; index < basins.attractors().size(); index++) {
        var found = basins.attractors().get(index);
        var described = fields("attractor", index + 1, "share", basins.share(index));
        described.putAll(DynamicsOrbits.fieldsOf(found));
        attractors.add(described);
        if (index < MOST_NOTED) {
          String share = Text.percent(basins.share(index));
          note("%d: %s reach %s.".formatted(index + 1, share, DynamicsOrbits.describe(found)));
        }
      }
      report(dynamics, page -> page.of(basins));
      if (json) {
        var labelled =
            basins.starts().stream()
                .map(from -> fields("position", from.position(), "attractor", from.attractor() + 1))
                .toList();
        printJson(
            fields(
                "variables",
                dynamics.system().names(),
                "axes",
                names(basins.axes()),
                "attractors",
                attractors,
                "starts",
                labelled));
        return;
      }
      try (Sheet sheet = new Sheet(out(), names(basins.axes()), "attractor", "kind")) {
        for (Basins.Start from : basins.starts()) {
          int index = from.attractor();
          sheet.row(from.position(), index + 1, basins.attractors().get(index).kind());
        }
      }
    }
  }

  @Command(name = "sweep", description = "Sweep a parameter, and locate the bifurcations.")
  static final class Sweep extends SystemCommand {
    @Parameters(index = "1", paramLabel = "NAME=FROM:TO", description = "Such as r=2.5:4.")
    String sweep = "";

    @Option(names = "--values", paramLabel = "N", description = "How many (default: 201).")
    int values = 201;

    @Option(
        names = "--show",
        paramLabel = "NAME",
        description = "The variable or output to give (default: the first variable).")
    @Nullable String shown;

    @Option(names = "--duration", paramLabel = "T", description = WATCH)
    @Nullable Double duration;

    @Override
    void analyse(Dynamics dynamics) {
      Map.Entry<String, String> pair = pair("the sweep", sweep);
      double[] ends = ends("the sweep", pair.getValue());
      Bifurcations found =
          dynamics.sweep(
              pair.getKey(),
              ends[0],
              ends[1],
              values,
              shown == null ? dynamics.system().names().get(0) : shown,
              duration == null ? dynamics.horizon() : duration);
      for (Bifurcations.Point point : found.points()) {
        String at = Text.number(point.parameter(), 7);
        note("%s at %s = %s".formatted(Naming.word(point.kind()), found.parameter(), at));
      }
      report(dynamics, page -> page.of(found));
      if (json) {
        printJson(
            fields(
                "parameter", found.parameter(),
                "variable", found.variable(),
                "bifurcations", found.points().stream().map(Sweep::fieldsOfPoint).toList(),
                "slices", found.slices().stream().map(Sweep::fieldsOfSlice).toList()));
      } else {
        print(found);
      }
    }

    private void print(Bifurcations found) {
      try (Sheet sheet = new Sheet(out(), found.parameter(), found.variable(), "what", "kind")) {
        for (Slice slice : found.slices()) {
          if (slice.visited().isEmpty()) {
            sheet.row(slice.parameter(), null, "run", slice.kind());
          }
          for (double value : slice.visited()) {
            sheet.row(slice.parameter(), value, "run", slice.kind());
          }
          for (Bifurcations.Branch branch : slice.fixedPoints()) {
            sheet.row(slice.parameter(), branch.value(), "fixed-point", branch.stability());
          }
        }
        for (Bifurcations.Point point : found.points()) {
          sheet.row(point.parameter(), point.value(), "bifurcation", point.kind());
        }
      }
    }

    private static Map<String, @Nullable Object> fieldsOfPoint(Bifurcations.Point point) {
      return fields(
          "parameter", point.parameter(),
          "kind", point.kind(),
          "period", point.period(),
          "value", point.value());
    }

    private static Map<String, @Nullable Object> fieldsOfSlice(Slice slice) {
      var branches =
          slice.fixedPoints().stream()
              .map(branch -> fields("value", branch.value(), "stability", branch.stability()))
              .toList();
      return fields(
          "parameter", slice.parameter(),
          "kind", slice.kind(),
          "time", slice.time(),
          "period", slice.period() > 0 ? slice.period() : null,
          "visited", slice.visited(),
          "fixedPoints", branches);
    }
  }

  @Command(name = "field", description = "Give the vector field on a grid.")
  static final class Field extends Gridded {
    @Override
    void analyse(Dynamics dynamics) {
      VectorField field = dynamics.field(axes, resolution);
      List<String> names = names(field.axes());
      report(dynamics, page -> page.of(field));
      if (json) {
        var arrows =
            field.arrows().stream()
                .map(arrow -> fields("position", arrow.position(), "velocity", arrow.velocity()))
                .toList();
        printJson(fields("axes", names, "arrows", arrows));
        return;
      }
      try (Sheet sheet = new Sheet(out(), names, names.stream().map(x -> "d" + x).toList())) {
        for (VectorField.Arrow arrow : field.arrows()) {
          sheet.row(arrow.position(), arrow.velocity());
        }
      }
    }
  }

  @Command(name = "nullclines", description = "Give the curves on which a variable is still.")
  static final class Nullclines extends Gridded {
    @Override
    void analyse(Dynamics dynamics) {
      VectorField field = dynamics.field(axes, resolution);
      List<String> names = names(field.axes());
      if (names.size() < 2) {
        throw new BadInputException("nullclines need two variables; for one, use fixed-points");
      }
      report(dynamics, page -> page.of(field));
      if (json) {
        var segments =
            field.nullclines().stream()
                .map(
                    piece ->
                        fields(
                            "variable", piece.variable(),
                            "from", List.of(piece.x1(), piece.y1()),
                            "to", List.of(piece.x2(), piece.y2())))
                .toList();
        printJson(fields("axes", names, "segments", segments));
        return;
      }
      var from = names.stream().map(name -> name + ".from").toList();
      var to = names.stream().map(name -> name + ".to").toList();
      try (Sheet sheet = new Sheet(out(), "variable", from, to)) {
        for (VectorField.Segment piece : field.nullclines()) {
          sheet.row(piece.variable(), piece.x1(), piece.y1(), piece.x2(), piece.y2());
        }
      }
    }
  }
}
