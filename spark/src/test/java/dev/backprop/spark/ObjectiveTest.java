package dev.backprop.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Table;
import dev.backprop.kernel.NormalEquations;
import dev.backprop.model.Backprop;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Init;
import dev.backprop.net.Samples;
import dev.backprop.train.NetworkObjective;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cluster computes what one machine does. */
@ExtendWith(Cluster.class)
class ObjectiveTest {
  private static final double EXACT = 1e-10;

  @Test
  void oneLongPartition() {
    compare(regressor(), regression(), Data.messy(40_000), 1, row -> 0);
  }

  @Test
  void emptyAndSkewedPartitions() {
    // The first has only a row without a class, the fourth has one row, and three have none.
    IntUnaryOperator skewed = row -> row == 0 ? 0 : row == 1 ? 3 : 4;
    compare(
        new BackpropClassifier().setLabelCol("grade"),
        Backprop.predicting("grade"),
        Data.messy(900),
        6,
        skewed);
  }

  @Test
  void morePartitionsThanTheDriverTakesAtOnce() {
    List<Integer> numbers = IntStream.range(0, 11).boxed().toList();
    // Parts this large are merged in pairs, and joining text shows the order.
    String joined =
        Tree.aggregate(
            Cluster.context().parallelize(numbers, numbers.size()),
            (index, part) -> index + "=" + part.next(),
            (first, second) -> "(" + first + " " + second + ")",
            1e9);
    assertThat(joined)
        .isEqualTo("((((0=0 1=1) (2=2 3=3)) ((4=4 5=5) (6=6 7=7))) ((8=8 9=9) 10=10))");
  }

  private static BackpropRegressor regressor() {
    return new BackpropRegressor().setLabelCols("y", "z").setWeightCol("w");
  }

  private static Backprop regression() {
    return Backprop.predicting("y", "z").rowWeights("w");
  }

  private static void compare(
      BackpropEstimator<?> estimator,
      Backprop local,
      Table table,
      int partitions,
      IntUnaryOperator place) {
    estimator.setInputCols(Data.INPUTS).setHidden(5, 3);
    Member member =
        local
            .inputs(Data.INPUTS)
            .hidden(5, 3)
            .trainer("lbfgs")
            .epochs(0)
            .validation(0)
            .fit(table)
            .members()
            .get(0);
    Samples samples =
        Samples.of(
            member.encoding().encode(table, member.precision()),
            member.decoding().encode(table, member.precision()));
    if (estimator.isSet(estimator.weightCol())) {
      samples = samples.weighted(table.column("w").toNumbers());
    }
    NetworkObjective here = new NetworkObjective(member.network(), samples, Shards.loss(member), 1);
    double[] weights = Init.gaussian(0.5).draw(member.network(), 3);
    int size = weights.length;
    double[] gradient = new double[size];
    double loss = here.gradient(weights, gradient);
    NormalEquations equations = new NormalEquations(size, 1);
    here.linearize(weights, equations);

    try (ClusterFit fit = new ClusterFit(estimator, Data.frame(table, partitions, place))) {
      ClusterObjective there = fit.objective();
      double[] theirGradient = new double[size];
      NormalEquations theirEquations = new NormalEquations(size, 1);
      assertThat(there.value(weights)).isCloseTo(loss, within(EXACT));
      assertThat(there.gradient(weights, theirGradient)).isCloseTo(loss, within(EXACT));
      assertThat(there.linearize(weights, theirEquations)).isCloseTo(loss, within(EXACT));
      assertThat(theirGradient).containsExactly(gradient, within(EXACT));
      assertThat(theirEquations.packed()).containsExactly(equations.packed(), within(EXACT));
      assertThat(Arrays.stream(gradient).map(Math::abs).max().orElseThrow()).isGreaterThan(0.01);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"trainlm", "trainbr", "lbfgs", "trainscg", "trainrp"})
  void batchTrainersTakeTheSameSteps(String trainer) {
    Table table = Data.messy(500);
    String penalty = trainer.equals("lbfgs") ? "0.01" : "0";
    Model here =
        regression()
            .inputs(Data.INPUTS)
            .hidden(4)
            .trainer(trainer)
            .set("l2", penalty)
            .epochs(3)
            .validation(0)
            .fit(table);
    BackpropModel there =
        regressor()
            .setInputCols(Data.INPUTS)
            .setHidden(4)
            .setTrainer(trainer)
            .setTrainerSettings("l2=" + penalty)
            .setMaxIter(3)
            .fit(Data.frame(table));
    assertThat(Data.weights(there)).containsExactly(here.members().get(0).weights(), within(1e-7));
    assertThat(there.model().provenance().curves().orElseThrow().bestEpoch()).isEqualTo(3);
    assertThat(there.model().provenance().notes())
        .containsExactly("rows that have no target are left out: 5");
  }
}
