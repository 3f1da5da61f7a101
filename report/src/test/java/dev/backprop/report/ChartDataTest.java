package dev.backprop.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChartDataTest {
  @Test
  void aThinnedLineKeepsItsEndsAndEverySpike() {
    double[] values = new double[100_000];
    values[12_345] = 9;
    values[54_321] = -9;
    values[54_320] = Double.NaN;
    assertThat(Points.outline(values, 100))
        .hasSizeLessThanOrEqualTo(100)
        .isSorted()
        .contains(0, 12_345, 54_321, 99_999);
  }

  @Test
  void aSampleDoesNotFallInTimeWithACycle() {
    int[] sample = Points.sample(1_000_000, 1000);
    assertThat(sample).hasSize(1000).isSorted().doesNotHaveDuplicates();
    assertThat(IntStream.of(sample).filter(row -> row % 2 == 0).count()).isBetween(440L, 560L);
    assertThat(Points.sample(3, 1000)).containsExactly(0, 1, 2);
  }

  @Test
  void roundingKeepsSmallLossesAndCloseValuesApart() {
    int[] both = {0, 1};
    assertThat(Points.pick(new double[] {500, 1.234e-9}, both)[1])
        .isCloseTo(1.234e-9, within(1e-11));
    assertThat(Points.pick(new double[] {1e6 + 1e-3, 1e6}, both)[0])
        .isCloseTo(1e6 + 1e-3, within(1e-7));
  }

  /** The area under a ROC curve is the chance of ranking a pair rightly, with a tie as a half. */
  @Test
  void theRocCurveEnclosesTheMannWhitneyArea() {
    Random random = new Random(1);
    double[] own = random.ints(40, 3, 11).mapToDouble(x -> x / 10.0).sorted().toArray();
    double[] others = random.ints(70, 0, 8).mapToDouble(x -> x / 10.0).sorted().toArray();
    double wins = 0;
    for (double mine : own) {
      for (double other : others) {
        wins += (1 + Math.signum(mine - other)) / 2;
      }
    }
    Ranking curve = Ranking.of(own, others);
    double area = 0;
    for (int i = 1; i < curve.recall().length; i++) {
      double width = curve.falseAlarms()[i] - curve.falseAlarms()[i - 1];
      area += width * (curve.recall()[i] + curve.recall()[i - 1]) / 2;
    }
    assertThat(area).isCloseTo(wins / (40 * 70), within(1e-12));
    assertThat(curve.precision()).startsWith(1).endsWith(40 / 110.0);
  }

  @Test
  void aShareIsNeverRoundedToAllOrNone() {
    assertThat(IntStream.of(0, 1, 5000, 9372, 9999, 10_000).mapToObj(n -> Prose.percent(n / 1e4)))
        .containsExactly("0%", "<0.1%", "50%", "93.7%", ">99.9%", "100%");
  }
}
