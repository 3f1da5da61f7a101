package dev.backprop.model;

import static dev.backprop.model.Synthetic.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backprop.data.Column;
import dev.backprop.data.Dates;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rows in order of time are scored on their future. */
class TimeOrderTest {
  private static final int ROWS = 200;
  private static final Backprop LINE = Backprop.predicting("y").hidden(0).trainer("adam").epochs(2);

  /** y is a random walk, so its past says where it has been, but not where it will go. */
  private static Table walk(IntToDoubleFunction day) {
    Random random = new Random(1);
    double[] y = IntStream.range(0, ROWS).mapToDouble(i -> random.nextGaussian()).toArray();
    Arrays.parallelPrefix(y, Double::sum);
    double[] seconds = new double[ROWS];
    Arrays.setAll(seconds, i -> (19_000 + day.applyAsDouble(i)) * Dates.DAY);
    return Table.of(
        Column.dates("day", seconds),
        column("x", ROWS, i -> random.nextDouble()),
        Column.numbers("y", y));
  }

  private static int[] range(int from, int to) {
    return IntStream.range(from, to).toArray();
  }

  @Test
  void theHeldOutScoreIsThatOfLaterRows() {
    Backprop quick = Backprop.predicting("y").effort(Effort.QUICK);
    Fit fit = quick.run(walk(i -> i));
    assertThat(fit.heldOutRows()).isEqualTo(range(150, ROWS));
    assertThat(fit.trainingRows()).hasSize(ROWS);
    assertThat(fit.model().provenance().notes())
        .anyMatch(note -> note.contains("--shuffle"))
        .anyMatch(note -> note.contains("'forecast'"));
    assertThat(heldOutError(fit))
        .isGreaterThan(1.5 * heldOutError(quick.shuffled().run(walk(i -> i))));
  }

  private static double heldOutError(Fit fit) {
    return ((Score.Regression) fit.heldOutPredictions().orElseThrow().scores().get(0)).rmse();
  }

  @Test
  void oneNetworkValidatesOnTheLatestRowsWhereverTheyStand() {
    assertThat(LINE.run(walk(i -> i)).validationRows()).isEqualTo(range(170, ROWS));
    assertThat(LINE.run(walk(i -> -i)).validationRows()).isEqualTo(range(0, 30));
    assertThat(LINE.ignoring("day").run(walk(i -> i % 7 == 3 ? Double.NaN : i)).validationRows())
        .isEqualTo(range(170, ROWS));
    assertThat(LINE.run(walk(i -> i % 100)).validationRows())
        .containsExactly(IntStream.range(0, ROWS).filter(i -> i % 100 >= 85).toArray());
  }

  @Test
  void aFewDaysAreOrderedByTheTimesBesideThem() {
    Table days = walk(i -> Math.floor(i / 50.0));
    String[] times =
        IntStream.range(0, ROWS).mapToObj(i -> "9:" + (10 + i % 50)).toArray(String[]::new);
    Table log = Table.of(days.column("day"), Column.parse("at", times), days.column("y"));
    assertThat(LINE.run(log).validationRows()).isEqualTo(range(170, ROWS));
    assertThat(LINE.fit(days).provenance().settings()).doesNotContainKey(Provenance.TIME);
  }

  @Test
  void datesInNoOrderAreSplitAtRandomUnlessTheyAreNamed() {
    Table table = walk(i -> i * 77 % ROWS);
    assertThat(LINE.run(table).validationRows())
        .isEqualTo(LINE.shuffled().run(table).validationRows());
    assertThat(LINE.inOrderOf("day").run(table).validationRows())
        .containsExactly(IntStream.range(0, ROWS).filter(i -> i * 77 % ROWS >= 170).toArray());
    assertThatThrownBy(() -> LINE.inOrderOf("day").groups("x").run(table))
        .hasMessageContaining("only one");
  }

  @Test
  void everyFoldTrainsOnAllItsPastAndNoMomentIsDivided() {
    Random random = new Random(2);
    for (int trial = 0; trial < 50; trial++) {
      Column time = column("t", 60, i -> Math.floor(12 * Math.pow(random.nextDouble(), 3)));
      Splits splits = Splits.of(Splits.all(60)).inOrderOf(time);
      List<Splits.Split> folds = splits.folds(2 + random.nextInt(splits.unitCount() - 1), 1);
      int seen = folds.get(0).train().length;
      for (Splits.Split fold : folds) {
        assertThat(fold.train()).hasSize(seen);
        assertThat(Arrays.stream(fold.train()).mapToDouble(time::number).max().orElseThrow())
            .isLessThan(
                Arrays.stream(fold.heldOut()).mapToDouble(time::number).min().orElseThrow());
        seen += fold.heldOut().length;
      }
      assertThat(seen).isEqualTo(60);
    }
  }

  @Test
  void crossValidationScoresTheLaterHalf() {
    assertThat(LINE.crossValidate(walk(i -> i), 4).pooled().get(0).rows()).isEqualTo(ROWS / 2);
  }

  @Test
  void aResumedRunKeepsItsSplit() {
    for (Backprop first : List.of(LINE, LINE.shuffled())) {
      List<Model> saved = new ArrayList<>();
      Fit fit = first.checkpoints(Duration.ofDays(1), saved::add).run(walk(i -> i));
      assertThat(Backprop.resuming(saved.get(0)).epochs(3).run(walk(i -> i)).validationRows())
          .isEqualTo(fit.validationRows());
    }
  }
}
