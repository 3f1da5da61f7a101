package dev.backprop.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses one target's seasons and transform: those under which its values are most probable. */
final class Diagnosis {
  /** The longest season, in steps. */
  static final int MAX_SEASON = 1_500;

  /** The past steps that the smoother reads: this many, or four seasons, up to the most. */
  private static final int USUAL_WINDOW = 300;

  private static final int MAX_WINDOW = 2_100;

  /** The latest steps on which the components are judged: this many, or the window and a half. */
  private static final int STEPS_JUDGED = 1_000;

  // The gain in log-likelihood that a season must bring, by how much it was to be expected.
  private static final double CALENDAR_GAIN = 0.5;
  private static final double USUAL_GAIN = 3;
  private static final double UNUSUAL_GAIN = 9;

  // And that which a transform must bring.
  private static final double SQRT_GAIN = 0;
  private static final double LOG_GAIN = 2;

  /** A series with more zeros than this share is intermittent, and is not transformed. */
  private static final double MAX_ZEROS = 0.1;

  final Transform transform;
  final SmootherFit fit;

  /** Minus the log posterior of the values as they were given, with the cost of each choice. */
  private final double misfit;

  private Diagnosis(Transform transform, SmootherFit fit, double misfit) {
    this.transform = transform;
    this.fit = fit;
    this.misfit = misfit;
  }

  List<Double> seasons() {
    return fit.components.seasons();
  }

  /**
   * @param runs the target's values in each run
   * @param inputs by run, step and input
   * @param calendar the seasons that the clock suggests
   * @param seasons the user's choice, if any
   * @param transform the user's choice, if any
   */
  static Diagnosis of(
      List<double[]> runs,
      List<double[][]> inputs,
      List<Double> calendar,
      @Nullable List<Double> seasons,
      @Nullable Transform transform) {
    int longest = runs.stream().mapToInt(run -> run.length).max().orElse(0);
    List<Transform> transforms = transform == null ? possible(runs) : List.of(transform);
    // The root lies between the other two, so a season that shows on either shows on it.
    Transform first = transforms.get(transforms.size() / 2);
    List<Double> candidates =
        seasons == null ? candidates(runs, first, calendar, longest) : seasons;
    Evidence evidence = new Evidence(runs, inputs, candidates);
    Diagnosis best = evidence.judge(first, seasons == null ? List.of() : seasons, new double[0], 0);
    if (seasons == null) {
      best = withSeasons(evidence, best, candidates, calendar);
    }
    Diagnosis chosen = best;
    double cost = 0;
    for (Transform other : transforms) {
      Diagnosis trial =
          other == first ? best : evidence.judge(other, best.seasons(), best.fit.scores, 0);
      double price = other == Transform.LOG ? LOG_GAIN : other == Transform.SQRT ? SQRT_GAIN : 0;
      if (other == transforms.get(0)
          || trial.fit.misfit + evidence.jacobian(other) + price < cost) {
        chosen = trial;
        cost = trial.fit.misfit + evidence.jacobian(other) + price;
      }
    }
    return chosen;
  }

  private static List<Transform> possible(List<double[]> runs) {
    double[] values =
        runs.stream().flatMapToDouble(Arrays::stream).filter(Double::isFinite).toArray();
    double least = Arrays.stream(values).min().orElse(0);
    if (least < 0
        || Arrays.stream(values).allMatch(value -> value == least)
        || Arrays.stream(values).filter(value -> value == 0).count() > MAX_ZEROS * values.length) {
      return List.of(Transform.NONE);
    }
    return least > 0 ? List.of(Transform.values()) : List.of(Transform.NONE, Transform.SQRT);
  }

  private static List<Double> candidates(
      List<double[]> runs, Transform transform, List<Double> calendar, int longest) {
    List<Double> candidates = new ArrayList<>(calendar);
    candidates.removeIf(
        season -> season > MAX_SEASON || longest < (season > 12 ? 1.5 * season : season + 3));
    if (candidates.isEmpty()) {
      double[] run =
          runs.stream().filter(values -> values.length == longest).findFirst().orElseThrow();
      int from = Math.max(0, longest - 2 * STEPS_JUDGED);
      candidates.addAll(
          Seasons.suggest(Arrays.stream(run, from, longest).map(transform::apply).toArray()));
    }
    return candidates;
  }

  /** Takes the best season, and then a second one if that brings enough too. */
  private static Diagnosis withSeasons(
      Evidence evidence, Diagnosis plain, List<Double> candidates, List<Double> calendar) {
    Diagnosis best = plain;
    for (int round = 0; round < 2; round++) {
      Diagnosis base = best;
      for (double season : candidates) {
        boolean expected = calendar.contains(season);
        if (base.seasons().stream()
            .anyMatch(taken -> taken == season || !(expected || nests(taken, season)))) {
          continue;
        }
        List<Double> seasons = new ArrayList<>(base.seasons());
        seasons.add(season);
        double price =
            expected ? CALENDAR_GAIN : Seasons.isUsual(season) ? USUAL_GAIN : UNUSUAL_GAIN;
        Diagnosis trial =
            evidence.judge(
                base.transform, seasons, base.fit.scores, base.misfit - base.fit.misfit + price);
        best = trial.misfit < best.misfit ? trial : best;
      }
      if (best == base) {
        break;
      }
    }
    return best;
  }

  /** Whether two seasons are as a day and its week. */
  private static boolean nests(double one, double other) {
    return one == 7 * other || other == 7 * one;
  }

  /** The latest steps, on which every choice is judged. */
  private static final class Evidence {
    private final List<double[]> runs = new ArrayList<>();
    private final List<double[][]> inputs = new ArrayList<>();
    private final int longest;

    Evidence(List<double[]> all, List<double[][]> allInputs, List<Double> seasons) {
      longest = all.stream().mapToInt(run -> run.length).max().orElse(0);
      int wanted = Math.max(STEPS_JUDGED, window(seasons) * 3 / 2);
      int budget = 3 * wanted;
      for (int run = all.size() - 1; run >= 0 && budget > 0; run--) {
        double[] values = all.get(run);
        int end = values.length;
        while (end > 0 && Double.isNaN(values[end - 1])) {
          end--;
        }
        int from = Math.max(0, end - wanted);
        while (from < end && Double.isNaN(values[from])) {
          from++;
        }
        if (from < end) {
          runs.add(Arrays.copyOfRange(values, from, end));
          inputs.add(Arrays.copyOfRange(allInputs.get(run), from, end));
          budget -= end - from;
        }
      }
    }

    private int window(List<Double> seasons) {
      double season = seasons.stream().mapToDouble(length -> length).max().orElse(0);
      return (int)
          Math.max(
              0,
              Math.min(longest - 1, Math.min(MAX_WINDOW, Math.max(USUAL_WINDOW, 4 * season + 2))));
    }

    Diagnosis judge(Transform transform, List<Double> seasons, double[] start, double price) {
      double unit = unit(transform);
      List<double[]> transformed =
          runs.stream()
              .map(run -> Arrays.stream(run).map(value -> transform.apply(value) / unit).toArray())
              .toList();
      SmootherFit fit =
          SmootherFit.of(new Components(seasons, window(seasons)), transformed, inputs, start);
      return new Diagnosis(transform, fit.times(unit), fit.misfit + price);
    }

    /**
     * The range of the transformed values, in which they are measured so that no square overflows.
     */
    private double unit(Transform transform) {
      var range =
          runs.stream()
              .flatMapToDouble(Arrays::stream)
              .filter(Double::isFinite)
              .map(transform::apply)
              .summaryStatistics();
      return range.getMax() > range.getMin() ? range.getMax() - range.getMin() : 1;
    }

    /** What turns a misfit of transformed values into one of the values: -sum of ln(slope). */
    double jacobian(Transform transform) {
      double least =
          runs.stream().flatMapToDouble(Arrays::stream).filter(value -> value > 0).min().orElse(1);
      double logUnit = Math.log(unit(transform));
      return runs.stream()
          .flatMapToDouble(run -> Arrays.stream(run, 1, run.length))
          .filter(Double::isFinite)
          .map(value -> Math.max(value, least / 2))
          .map(
              value ->
                  logUnit
                      + switch (transform) {
                        case NONE -> 0;
                        case SQRT -> Math.log(2 * Math.sqrt(value));
                        case LOG -> Math.log(value);
                      })
          .sum();
    }
  }
}
