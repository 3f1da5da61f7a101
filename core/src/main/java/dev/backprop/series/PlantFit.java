package dev.backprop.series;

import dev.backprop.kernel.Parallel;
import dev.backprop.kernel.Rng;
import dev.backprop.model.Member;
import dev.backprop.train.NetworkObjective;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/**
 * Fits networks of several orders to a record, each in stages: one step ahead, then running freely
 * over ever longer segments. Those that run best over the whole record are kept.
 */
final class PlantFit {
  private static final List<Integer> ORDERS = List.of(3, 5, 8, 12);

  /** The order beyond which a network has fewer units, so that it has no more weights. */
  private static final int HIGHEST_FULL_ORDER = 8;

  /** A record of more steps than this is long: fewer, larger networks are fitted to it. */
  private static final int LONG = 5_000;

  /** The steps that the open loop learns from, and those that the closed loop does. */
  private static final int OPEN_STEPS = 15_000;

  private static final int CLOSED_STEPS = 100_000;

  /** A short record goes from the first length of segment straight to the whole of it. */
  private static final List<Integer> SEGMENTS = List.of(64, 512);

  private static final int OPEN_ITERATIONS = 96;
  private static final int CLOSED_ITERATIONS = 24;

  /**
   * A network is kept if its free run's RMSE is within this factor of the best one's. The closest
   * fits are often the overfitted ones, so only clear failures are left out.
   */
  private static final double NEARLY_BEST = 3;

  private static final int LEAST_WINDOWS = 10;

  /** What any order but the lowest needs. */
  private static final int WINDOWS_PER_TAP = 2;

  /** The decay of a hidden weight, over the share of a step's change that is noise. */
  private static final double STIFFNESS = 0.6;

  /**
   * The skip is only a little freer than the hidden units. A free one may turn unstable, held in
   * check by units that let go when they saturate.
   */
  private record Prior(double hidden) implements NarxFit.Prior {
    @Override
    public double skip(Narx shape, int tap, int output) {
      return hidden / 3;
    }
  }

  private record Candidate(Member member, double error) {}

  private final Plan plan;
  private final Scales scales;
  private final List<Signals> stretches;
  private final boolean isLong;
  private final Prior prior;

  PlantFit(Plan plan, Scales scales, List<Signals> runs) {
    this.plan = plan;
    this.scales = scales;
    stretches = Signals.stretches(runs);
    isLong = Signals.windows(stretches, 0) > LONG;
    // A finely sampled output moves little in a step, so little is expected of a step's
    // nonlinearity.
    Changes changes = new Changes(stretches, scales.targets());
    double gain = IntStream.range(0, scales.targets()).mapToDouble(changes::gain).min().orElse(1);
    prior = new Prior(STIFFNESS * gain * gain);
  }

  List<Member> members() {
    List<Narx> shapes = shapes();
    int count =
        plan.networks != null
            ? plan.networks
            : shapes.get(0).hidden() == 0 ? shapes.size() : isLong ? 4 : 24;
    AtomicReferenceArray<Candidate> fitted = new AtomicReferenceArray<>(count);
    Parallel.forEach(
        count,
        plan.threads,
        i -> fitted.set(i, fit(shapes.get(i % shapes.size()), Rng.derive(plan.seed, i))));
    List<Candidate> ranked =
        IntStream.range(0, count)
            .mapToObj(fitted::get)
            .sorted(Comparator.comparingDouble(Candidate::error))
            .toList();

    double best = ranked.get(0).error;
    if (!(best < 2)) {
      throw new BadInputException(
          "every network diverges when it runs freely on the record; try other lags, or check that the inputs drive the targets");
    }
    return ranked.stream()
        .filter(candidate -> candidate.error <= NEARLY_BEST * best)
        .map(Candidate::member)
        .toList();
  }

  /** The shapes that the record is long enough for. */
  private List<Narx> shapes() {
    List<Narx> shapes = new ArrayList<>();
    int shortest = Integer.MAX_VALUE;
    for (int order : ORDERS) {
      Lags lags = plan.lags != null ? plan.lags : Lags.range(1, order);
      int units = isLong ? 10 : 8;
      int hidden =
          plan.hidden != null
              ? plan.hidden
              : plan.lags != null ? units : Math.min(units, units * HIGHEST_FULL_ORDER / order);
      Lags inputLags =
          plan.inputLags != null
              ? plan.inputLags
              : Lags.range(0, plan.lags != null ? lags.longest() : order);
      Narx shape =
          new Narx(scales.encoding().width(), scales.targets(), inputLags, lags, hidden, true);
      shortest = Math.min(shortest, shape.memory());
      int needed = shapes.isEmpty() ? LEAST_WINDOWS : WINDOWS_PER_TAP * shape.taps();
      if (Signals.windows(stretches, shape.memory()) >= needed && !shapes.contains(shape)) {
        shapes.add(shape);
      }
    }
    if (shapes.isEmpty()) {
      throw new BadInputException(
          "the record is too short for its lags: lag %s needs %s steps in a row without a gap, but it has %s"
              .formatted(
                  shortest,
                  shortest + LEAST_WINDOWS,
                  stretches.stream().mapToInt(Signals::length).max().orElse(0)));
    }
    return shapes;
  }

  private Candidate fit(Narx shape, long seed) {
    NarxFit open = new NarxFit(shape, Signals.latest(stretches, shape.memory(), OPEN_STEPS), prior);
    double[] weights = open.refine(open.openLoop(), open.start(seed), OPEN_ITERATIONS, true);
    NarxFit closed =
        new NarxFit(shape, Signals.latest(stretches, shape.memory(), CLOSED_STEPS), prior);
    for (int segment : isLong ? SEGMENTS : SEGMENTS.subList(0, 1)) {
      weights = closed.refine(closed.closedLoop(segment), weights, CLOSED_ITERATIONS, false);
    }
    NetworkObjective whole = closed.closedLoop(CLOSED_STEPS);
    if (!isLong) {
      weights = closed.refine(whole, weights, CLOSED_ITERATIONS, false);
    }
    double error = Math.sqrt(whole.value(weights));
    return new Candidate(
        scales.member(shape.closedLoop(), weights),
        Double.isNaN(error) ? Double.POSITIVE_INFINITY : error);
  }
}
