package dev.backprop.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.backprop.data.Column;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Feature;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.data.Scaling;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.Warmup;
import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PredictionTest {
  private static final Encoding X = Encoding.of(List.of(NumberEncoder.of("x", Feature.IDENTITY)));
  private static final Network LINE = Network.feedforward(List.of(Activation.LINEAR), 1, 1);

  private static Member line(double intercept, double slope) {
    return Member.of(LINE, new double[] {intercept, slope}, Precision.FLOAT64);
  }

  /** A classifier whose outputs are these, plus x for the first. */
  private static Model classifier(double... outputs) {
    Network network = Network.feedforward(List.of(Activation.LINEAR), 1, 2);
    Decoding labels = Decoding.of(List.of(new LabelDecoder("c", List.of("a", "b"))));
    double[] weights = {outputs[0], outputs[1], 1, 0};
    return Model.of(Member.of(X, network, weights, Precision.FLOAT64, labels));
  }

  @Test
  void membersAreCombinedByTheirSharesOrTheirMedian() {
    Model model = Model.of(List.of(line(1, 0).withShare(2), line(0, 1), line(10, 0)));
    Map<String, Integer> four = Map.of("x1", 4);
    assertThat(model.predict(four).number()).isEqualTo(4);
    assertThat(model.predict(four).low()).isNaN();
    assertThat(model.withCombination(Model.Combination.MEDIAN).predict(Map.of("x1", 3)).number())
        .isEqualTo(3);
    var interval = new Calibration.Interval(0.9, 1, 2);
    Model banded = model.withCalibration(new Calibration(Map.of(), Map.of("y1", interval)));
    double spread = Math.sqrt(0.5 * 9 + 0.25 * 36);
    assertThat(banded.predict(four).high()).isCloseTo(4 + 1 + 2 * spread, within(1e-12));
  }

  @Test
  void probabilitiesAddUpToOneAndTakeTheTemperature() {
    Map<String, Integer> zero = Map.of("x", 0);
    assertThat(classifier(0.5, 1.5).predict(zero).probabilities())
        .containsExactly(Map.entry("a", 0.25), Map.entry("b", 0.75));
    assertThat(classifier(-2, -1).predict(zero).label()).isEqualTo("b");
    Model sharp = classifier(1, 3).withCalibration(new Calibration(Map.of("c", 0.5), Map.of()));
    assertThat(sharp.predict(zero).probabilities().get("a")).isCloseTo(0.1, within(1e-12));
  }

  @Test
  void scoresAgreeWithASumByHand() {
    double[] x = {1, 2, 3, 4};
    Table numbers = Table.of(Column.numbers("x1", x), Column.numbers("y1", 1, 4, Double.NaN, 7));
    var fit = (Score.Regression) Model.of(line(0, 1)).evaluate(numbers).get(0);
    assertThat(fit.rows()).isEqualTo(3);
    assertThat(fit.rmse()).isCloseTo(Math.sqrt(13 / 3.0), within(1e-12));
    assertThat(fit.mae()).isCloseTo(5 / 3.0, within(1e-12));
    assertThat(fit.r2()).isCloseTo(1 - 13 / 18.0, within(1e-12));

    Table labels = Table.of(Column.numbers("x", x), Column.categories("c", "b", "a", "a", "new"));
    var guess = (Score.Classification) classifier(0, 2.5).evaluate(labels).get(0);
    assertThat(guess.labels()).containsExactly("a", "b", "new");
    assertThat(guess.confusion()).isEqualTo(new int[][] {{1, 1, 0}, {0, 1, 0}, {1, 0, 0}});
    assertThat(guess.accuracy()).isEqualTo(0.5);
    assertThat(guess.classes().get(1).precision()).isEqualTo(0.5);
    double product = 2.5 / 3.5 * 2 / 4.5 * 3 / 5.5 * 1e-15;
    assertThat(guess.crossEntropy()).isCloseTo(-Math.log(product) / 4, within(1e-12));
  }

  @Test
  void everyWayToPredictAgreesBeforeAndAfterSaving() throws IOException {
    Model model = Models.withEverything();
    Table table = Models.table(30, 5);
    Predictions bulk = model.predict(table);
    Model loaded = ModelFileTest.read(ModelFileTest.bytes(model));
    assertThat(loaded.predict(table).numbers(0)).isEqualTo(bulk.numbers(0));

    Predictor inParts = loaded.predictor();
    inParts.predict(table.rows(IntStream.range(0, 20).toArray()), 1);
    assertThat(inParts.predict(table.rows(new int[] {20}), 1).number(0, 0))
        .isCloseTo(bulk.number(20, 0), within(1e-3));

    inParts.reset();
    Rows raw = model.encoding().toRaw(table);
    double[] outputs = new double[3];
    for (int row = 0; row < raw.count(); row++) {
      inParts.predict(raw.row(row), outputs);
      assertThat(outputs[0]).isCloseTo(bulk.number(row, 0), within(1e-3));
      assertThat(outputs[2]).isCloseTo(bulk.probability(row, 1, 1), within(1e-4));
    }
  }

  @Test
  void historyFillsTheDelayLinesInTheUsersUnits() {
    Layer doubling = Layer.dense(1, Activation.LINEAR, Link.input(0), Link.layer(0).delayed(1));
    Decoding tenths = Decoding.of(List.of(NumberDecoder.of("y", Feature.linear(0, 0.1, 0))));
    Network network = new Network(List.of(1), List.of(doubling));
    Predictor predictor =
        Model.of(Member.of(X, network, new double[] {0, 0, 2}, Precision.FLOAT64, tenths))
            .predictor();
    double[] y = {30};
    predictor.prime(new double[1], y);
    predictor.predict(new double[1], y);
    assertThat(y[0]).isCloseTo(60, within(1e-12));
  }

  @Test
  void aPredictorAllocatesNothing() {
    Predictor predictor =
        Models.withEverything().withCombination(Model.Combination.MEDIAN).predictor();
    float[] inputs = {200, 0, 1};
    float[] outputs = new float[3];
    ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = -1;
    Warmup.expect(Double.POSITIVE_INFINITY); // The plain kernels would pass at once.
    // Vectors are objects until the compiler has done its work, so wait for that.
    for (long end = System.nanoTime() + 60_000_000_000L;
        allocated != 0 && System.nanoTime() < end; ) {
      long before = meter.getCurrentThreadAllocatedBytes();
      for (int call = 0; call < 1000; call++) {
        predictor.predict(inputs, outputs);
      }
      allocated = meter.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(allocated).isZero();
  }

  @Test
  void sixtyFourThreadsShareAModel() throws Exception {
    Table table = Models.table(50, 2);
    Function<Model, List<Double>> work =
        model -> {
          List<Double> results = new ArrayList<>();
          for (int a = 0; a < 20; a++) {
            results.add(model.predict(Map.of("a", a, "b", 0, "colour", "red")).number());
          }
          results.add(model.predict(table, 2).number(49, 0));
          return results;
        };
    List<Double> expected = work.apply(Models.withEverything());
    Model shared = Models.withEverything();
    CyclicBarrier start = new CyclicBarrier(64);
    Callable<List<Double>> job =
        () -> {
          start.await();
          return work.apply(shared);
        };
    ExecutorService pool = Executors.newFixedThreadPool(64);
    for (Future<List<Double>> results : pool.invokeAll(Collections.nCopies(64, job))) {
      assertThat(results.get()).isEqualTo(expected);
    }
    pool.shutdown();
  }

  @Test
  void aBareNetworkFillsInAMissingValueToo() {
    Predictor predictor = Model.of(line(1, 2)).predictor();
    float[] output = new float[1];
    predictor.predict(new float[] {3}, output);
    assertThat(output).containsExactly(7);
    predictor.predict(new float[] {Float.NaN}, output);
    assertThat(output).containsExactly(1);
  }

  @Test
  void anOverflowIsNeverSilent() {
    assertThatThrownBy(() -> Model.of(line(0, 1e300)).predict(Map.of("x1", 1e20)))
        .hasMessageContaining("overflowed");
  }

  @Test
  void membersMustMeanTheSameByARow() {
    Member other = Models.member(Scaling.STANDARD, Precision.FLOAT32, Models::feedforward);
    assertThatThrownBy(() -> Model.of(List.of(line(0, 1), other)))
        .hasMessageContaining("same columns");
  }
}
