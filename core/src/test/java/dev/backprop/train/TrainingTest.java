package dev.backprop.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import dev.backprop.net.Loss;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Vectors;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingTest {
  private static final double[] VALLEY_START = {-1.2, 1};

  @ParameterizedTest
  @CsvSource({
    "traingd, epochs, 3, EPOCHS",
    "trainlm, goal, 0.01, GOAL",
    "traingd, time, 0, TIME",
    "trainscg, min_grad, 0.01, GRADIENT",
    "trainlm, mu_max, 0.5, DAMPING",
    "traingd, tolerance, 0.1, CONVERGED",
    "traingd, rate, 10, DIVERGED",
    "cmaes, evaluations, 50, EVALUATIONS"
  })
  void namesWhyItStopped(String name, String parameter, String value, Stop stop) {
    Result result =
        Training.of(Trainer.named(name).set(parameter, value), Problems.valley()).run(VALLEY_START);
    assertThat(result.stop()).isEqualTo(stop);
    assertThat(result.history().rows()).isEqualTo(result.epochs() + 1);
    assertThat(Problems.valley().value(result.weights())).isEqualTo(result.loss());
  }

  @ParameterizedTest
  @ValueSource(strings = {"traincgf", "trainscg", "trainbfg", "lbfgs"})
  void stopsWhenNoStepIsLeft(String name) {
    Differentiable crease =
        Differentiable.of(
            1,
            (w, g) -> {
              g[0] = w[0] < 0 ? -1 : 2;
              return 1 + Math.max(-w[0], 2 * w[0]);
            });
    Result result =
        Training.of(Trainer.named(name, Differentiable.class), crease).run(new double[] {0.7});
    assertThat(result.stop()).isEqualTo(Stop.STEP);
    assertThat(result.loss()).isCloseTo(1, within(1e-3));
  }

  @Test
  void patienceCountsWorseEpochsButNotTies() {
    PrimitiveIterator.OfDouble scores =
        DoubleStream.of(Double.NaN, 5, 6, 4, 4, 7, Double.NaN, 4, 8).iterator();
    Result result =
        Training.of(Trainer.GD.with(Parameter.PATIENCE, 3), Problems.valley())
            .validation(Objective.of(2, w -> scores.nextDouble()))
            .run(VALLEY_START);
    assertThat(result.stop()).isEqualTo(Stop.VALIDATION);
    assertThat(result.bestEpoch()).isEqualTo(3);
    assertThat(result.history().column(History.FAILURES))
        .containsExactly(0, 0, 1, 0, 0, 1, 2, 2, 3);
  }

  @Test
  void aCancelledRunResumesFromAListenersSnapshot() {
    Trainer<Stepwise> trainer = Trainer.ADAM.epochs(9).with(Parameter.SCHEDULE, Schedule.COSINE);
    NetworkObjective objective = Problems.curve(80, 0.1, 1);
    List<Snapshot> snapshots = new ArrayList<>();
    AtomicBoolean cancelled = new AtomicBoolean();
    Result first =
        Training.of(trainer, objective)
            .listener(progress -> snapshots.add(progress.snapshot()))
            .listener(progress -> cancelled.set(progress.epoch() == 5))
            .cancelWhen(cancelled::get)
            .run(Problems.start(objective));
    assertThat(first.stop()).isEqualTo(Stop.CANCELLED);
    assertThat(snapshots).extracting(Snapshot::epoch).containsExactly(0, 1, 2, 3, 4, 5);
    assertThat(snapshots.get(5).weights()).containsExactly(first.weights());
    assertThat(Training.of(trainer, objective).resume(snapshots.get(3)).weights())
        .containsExactly(Problems.fit(trainer, objective).weights());
  }

  @Test
  void refusesASnapshotOfAnotherRun() {
    Snapshot snapshot =
        Training.of(Trainer.LBFGS.epochs(2), Problems.valley()).run(VALLEY_START).snapshot();
    assertThatThrownBy(() -> Training.of(Trainer.SCG, Problems.valley()).resume(snapshot))
        .hasMessageContaining("a run of lbfgs");
    assertThatThrownBy(() -> Training.of(Trainer.LBFGS, Problems.bowl()).resume(snapshot))
        .hasMessageContaining("must be 4 weights");
    for (String name : snapshot.arrays().keySet()) {
      Map<String, double[]> arrays = new HashMap<>(snapshot.arrays());
      arrays.remove(name);
      Snapshot damaged = new Snapshot("lbfgs", arrays);
      assertThatThrownBy(() -> Training.of(Trainer.LBFGS, Problems.valley()).resume(damaged))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(name);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"traingd", "traingdm", "online", "sgd"})
  void aDivergingRunSaysSoAndReturnsFiniteWeights(String name) {
    Result result =
        Problems.fit(Trainer.named(name).with(Parameter.RATE, 50.0), Problems.curve(80, 0.1, 1));
    assertThat(result.stop()).isEqualTo(Stop.DIVERGED);
    assertThat(Vectors.isFinite(result.weights())).isTrue();
    assertThat(result.loss()).isFinite();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"traingd", "traingdx", "trainrp", "traincgb", "lbfgs", "trainlm", "trainbr"})
  void theUnitsOfTheLossDoNotMatter(String name) {
    Trainer<? super LeastSquares> trainer =
        Trainer.named(name).epochs(15).with(Parameter.TOLERANCE, 1e-6);
    double[] losses = new double[2];
    double[] units = {1, 0x1p-60};
    for (int i = 0; i < 2; i++) {
      NetworkObjective objective =
          new NetworkObjective(
              Problems.CURVE_NET,
              Problems.table(60, 2, 0.1, 1, Problems::surface),
              Loss.SQUARED_ERROR.times(units[i]),
              1);
      losses[i] = Problems.fit(trainer, objective).loss() / units[i];
    }
    assertThat(losses[1]).isCloseTo(losses[0], withinPercentage(1e-3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"traingd", "trainscg", "lbfgs", "trainlm", "cmaes"})
  void aPenaltyShrinksEachWeightByItsOwnStrength(String name) {
    // (w - 1)^2 / 3 + s w^2 is lowest at w = 1 / (1 + 3 s).
    Result result =
        Training.of(Trainer.named(name).set("l2", "1"), LeastSquares.of(3, 3, (w, i) -> w[i] - 1))
            .penalty(new double[] {0, 1, 2})
            .run(new double[3]);
    assertThat(result.weights()).containsExactly(new double[] {0.25, 1.0 / 7, 0.1}, within(1e-6));
  }

  @Test
  void l2SparesANetworksBiases() {
    double[] penalty = Problems.curve(5, 0, 1).penaltyOnWeights(2);
    assertThat(DoubleStream.of(penalty).sum()).isEqualTo(2 * (2 * 6 + 6));
    assertThat(penalty[Problems.CURVE_NET.blocks().get(1).biasIndex(0)]).isZero();
  }

  @Test
  void aLongHistoryIsThinnedAndKeepsItsEnds() {
    int epochs = 2 * History.MAX_ROWS + 3;
    double[] kept =
        Training.of(Trainer.SGD.epochs(epochs), new Idle())
            .run(new double[1])
            .history()
            .column(History.EPOCH);
    assertThat(kept.length).isLessThanOrEqualTo(History.MAX_ROWS);
    assertThat(kept).startsWith(0, 4, 8).endsWith(epochs - 3, epochs);
  }

  @Test
  void miniBatchWeightsAreSeldomReadOut() {
    Idle idle = new Idle();
    Training.of(Trainer.SGD.epochs(1000), idle).listener(Progress::loss).run(new double[1]);
    assertThat(idle.reads).hasValueBetween(1, 12);
  }

  @ParameterizedTest
  @ValueSource(strings = {"traingdx", "trainrp", "traincgb", "trainscg", "lbfgs", "adam", "breed"})
  void anEpochAllocatesNothing(String name) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    LeastSquares slow = LeastSquares.of(40, 40, (w, i) -> (i + 1) * (w[i] * w[i] - w[i / 2] - 1));
    long[] bytes = new long[61];
    Result result =
        Training.of(Trainer.named(name).epochs(60), slow)
            .listener(
                progress -> bytes[progress.epoch()] = threads.getCurrentThreadAllocatedBytes())
            .run(new double[40]);
    assertThat(result.epochs()).isEqualTo(60);
    // The JVM itself allocates now and then as it compiles, so most epochs must be clean, not all.
    int clean = 0;
    for (int epoch = 1; epoch <= 60; epoch++) {
      clean += bytes[epoch] == bytes[epoch - 1] ? 1 : 0;
    }
    assertThat(clean).isGreaterThan(45);
  }

  @ParameterizedTest
  @CsvSource({
    "constant, 0, 7, 1",
    "cosine, 0, 5, 0.5",
    "linear, 0, 8, 0.2",
    "step, 0, 4, 1",
    "step, 0, 5, 0.1",
    "step, 0, 8, 0.01",
    "exponential, 0, 5, 0.22313016014842982",
    "cycles, 0, 2, 0",
    "constant, 0.4, 1, 0.25"
  })
  void theRateFollowsItsSchedule(String schedule, String warmup, int time, double factor) {
    Trainer<Stepwise> trainer =
        Trainer.SGD.epochs(10).set(Map.of("rate", "2", "schedule", schedule, "warmup", warmup));
    double[] rates = Training.of(trainer, new Idle()).run(new double[1]).history().column("rate");
    assertThat(rates[time + 1]).isCloseTo(2 * factor, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sgd", "adam"})
  void aUsersFunctionIsSteppedAsOneBatchOfANetworkIs(String name) {
    NetworkObjective network = Problems.curve(20, 0.1, 1);
    Trainer<? super Differentiable> trainer = Trainer.named(name, Differentiable.class).epochs(10);
    Differentiable own = Differentiable.of(network.size(), network::gradient);
    assertThat(Training.of(trainer, own).run(Problems.start(network)).weights())
        .containsExactly(Problems.fit(trainer, network).weights(), within(1e-10));
  }

  /** Takes no real steps, and counts how often its weights are read. */
  private static final class Idle implements Stepwise, Stepwise.Steps {
    final AtomicInteger reads = new AtomicInteger();

    @Override
    public int size() {
      return 1;
    }

    @Override
    public double value(double[] weights) {
      return 1;
    }

    @Override
    public Steps steps(double[] weights, Plan plan) {
      return this;
    }

    @Override
    public double epoch(long epoch, DoubleUnaryOperator rateAt) {
      return rateAt.applyAsDouble((double) epoch) / (epoch + 1);
    }

    @Override
    public void readWeights(double[] weights) {
      reads.incrementAndGet();
    }

    @Override
    public double[] state() {
      return new double[0];
    }

    @Override
    public void restore(double[] state) {}
  }
}
