package dev.backprop.cli;

import static dev.backprop.cli.Sheet.fields;

import dev.backprop.dynamics.Attractor;
import dev.backprop.dynamics.DynamicalSystem;
import dev.backprop.dynamics.Dynamics;
import dev.backprop.dynamics.Eigenvalue;
import dev.backprop.dynamics.FixedPoint;
import dev.backprop.dynamics.Lyapunov;
import dev.backprop.dynamics.Stability;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Figures;
import dev.backprop.util.Naming;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The analyses of {@code dynamics} that find and judge orbits. */
final class DynamicsOrbits {
  private DynamicsOrbits() {}

  static Map<String, @Nullable Object> fieldsOf(Attractor attractor) {
    return fields(
        "kind", attractor.kind(),
        "period", attractor.kind() == Attractor.Kind.CYCLE ? attractor.period() : null,
        "stability", attractor.stability(),
        "time", attractor.time(),
        "eigenvalues", fieldsOf(attractor.eigenvalues()),
        "orbit", attractor.orbit());
  }

  private static List<?> fieldsOf(List<Eigenvalue> eigenvalues) {
    return eigenvalues.stream()
        .map(value -> fields("real", value.real(), "imaginary", value.imaginary()))
        .toList();
  }

  /** Such as {@code a stable cycle of period 2}. */
  static String describe(Attractor attractor) {
    Stability stability = attractor.stability();
    String kind =
        stability == null
            ? "a"
            : (stability == Stability.UNSTABLE ? "an " : "a ") + Naming.word(stability);
    String time = Text.number(attractor.time(), 6);
    return switch (attractor.kind()) {
      case FIXED_POINT -> kind + " fixed point" + place(attractor.orbit().get(0));
      case CYCLE -> kind + " cycle of period " + Text.number(attractor.period(), 8);
      case IRREGULAR ->
          "nothing that repeats by time " + time + " (chaos, a drift or a slow approach)";
      case ENDED -> "the end of its episode";
      case BLOW_UP -> "a blow-up at time " + time;
    };
  }

  private static String place(List<Double> state) {
    return state.size() > 4
        ? ""
        : " at (" + String.join(", ", state.stream().map(Text::number).toList()) + ")";
  }

  @Command(
      name = "fixed-points",
      description = "Find fixed and slow points, with their eigenvalues and stability.")
  static final class FixedPoints extends SystemCommand {
    @Option(names = "--starts", paramLabel = "N", description = "How many searches (default: 256).")
    int starts = 256;

    @Override
    void analyse(Dynamics dynamics) {
      List<FixedPoint> points = dynamics.fixedPoints(starts);
      DynamicalSystem system = dynamics.system();
      long slow = points.stream().filter(FixedPoint::slow).count();
      long stable = points.stream().filter(FixedPoint::attracts).count();
      note(
          "Found %s (%d stable) and %s."
              .formatted(
                  Figures.count(points.size() - slow, "fixed point"),
                  stable,
                  Figures.count(slow, "slow point")));
      report(dynamics, page -> page.of(points));
      if (json) {
        printJson(
            fields(
                "variables", system.names(),
                "outputs", system.outputs(),
                "stable", stable,
                "points", points.stream().map(FixedPoints::fieldsOfPoint).toList()));
        return;
      }
      var spectrum =
          IntStream.rangeClosed(1, system.names().size())
              .mapToObj(k -> List.of("real" + k, "imaginary" + k))
              .toList();
      try (Sheet sheet =
          new Sheet(
              out(), "kind", "stability", "residual", system.names(), system.outputs(), spectrum)) {
        for (FixedPoint point : points) {
          sheet.row(
              kind(point),
              point.stability(),
              point.residual(),
              point.state(),
              point.outputs(),
              point.eigenvalues().stream().map(v -> List.of(v.real(), v.imaginary())).toList());
        }
      }
    }

    private static String kind(FixedPoint point) {
      return point.slow() ? "slow" : "fixed";
    }

    private static Map<String, @Nullable Object> fieldsOfPoint(FixedPoint point) {
      return fields(
          "kind", kind(point),
          "stability", point.stability(),
          "residual", point.residual(),
          "state", point.state(),
          "outputs", point.outputs(),
          "eigenvalues", fieldsOf(point.eigenvalues()));
    }
  }

  @Command(
      name = "cycle",
      description = "Find where the run settles: a cycle with its period, or a fixed point.")
  static final class Cycle extends SystemCommand {
    @Option(
        names = "--duration",
        paramLabel = "T",
        description = "How long to watch (default: 16,000 steps, or 1,000 time constants).")
    @Nullable Double duration;

    @Override
    void analyse(Dynamics dynamics) {
      Attractor found = duration == null ? dynamics.attractor() : dynamics.attractor(duration);
      if (found.kind() == Attractor.Kind.BLOW_UP) {
        throw new BadInputException(
            "the system blew up at time %s; check its weights, parameters and start"
                .formatted(Text.number(found.time(), 6)));
      }
      note("The run reaches " + describe(found) + ".");
      report(dynamics, page -> page.of(found));
      if (json) {
        var result = fields("variables", dynamics.system().names());
        result.putAll(fieldsOf(found));
        printJson(result);
        return;
      }
      Object period = fieldsOf(found).get("period");
      try (Sheet sheet =
          new Sheet(out(), "kind", "stability", "period", dynamics.system().names())) {
        for (List<Double> state : found.orbit()) {
          sheet.row(found.kind(), found.stability(), period, state);
        }
      }
    }
  }

  @Command(name = "lyapunov", description = "Measure Lyapunov exponents; above 0 means chaos.")
  static final class Exponents extends SystemCommand {
    @Option(names = "--count", paramLabel = "N", description = "How many (default: the largest).")
    int count = 1;

    @Option(
        names = "--duration",
        paramLabel = "T",
        description = "How long to average (default: 50,000 steps, or 2,000 time constants).")
    @Nullable Double duration;

    @Override
    void analyse(Dynamics dynamics) {
      Lyapunov found =
          duration == null ? dynamics.lyapunov(count) : dynamics.lyapunov(count, duration);
      if (found.exponents().contains(Double.NEGATIVE_INFINITY)) {
        note("Some perturbations vanish outright: their exponent is minus infinity.");
      }
      report(dynamics, page -> page.of(found));
      if (json) {
        printJson(
            fields(
                "largest", found.largest(),
                "exponents", found.exponents(),
                "errors", found.errors(),
                "duration", found.duration()));
        return;
      }
      try (Sheet sheet = new Sheet(out(), "rank", "exponent", "error")) {
        for (int k = 0; k < count; k++) {
          sheet.row(k + 1, found.exponents().get(k), found.errors().get(k));
        }
      }
    }
  }
}
