package dev.backprop.series;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.kernel.Rng;
import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
import dev.backprop.train.Trainer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SequencesTest {
  /** Sequences of 3 to 7 steps, in which either a pulse up or a pulse down comes first. */
  private static Table pulses(int count, long seed) {
    Rng random = new Rng(seed);
    List<double[]> rows = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      int length = 3 + random.nextInt(5);
      int second = 1 + random.nextInt(length - 2);
      int sign = id % 2 == 0 ? 1 : -1;
      for (int step = 0; step < length; step++) {
        rows.add(
            new double[] {
              id,
              step,
              (step == 0 ? sign : step == second ? -sign : 0) + 0.05 * random.nextGaussian()
            });
        labels.add(sign > 0 ? "up" : "down");
      }
    }
    return Table.ofRows(List.of("id", "time", "x"), rows.toArray(double[][]::new))
        .with(Column.categories("first", labels.toArray(String[]::new)));
  }

  @ParameterizedTest
  @EnumSource(Wiring.class)
  void everyWiringClassifiesSequencesOfUnequalLength(Wiring wiring) {
    SequenceModel model =
        Sequences.predicting("first")
            .runs("id")
            .wiring(wiring)
            .hidden(8)
            .trainer(Sequences.USUAL_TRAINER.epochs(50))
            .fit(pulses(80, 1));
    Score.Classification score = (Score.Classification) model.evaluate(pulses(40, 2)).get(0);
    assertThat(model.model().inputs()).containsExactly("x");
    assertThat(score.rows()).isEqualTo(40);
    assertThat(score.accuracy()).isGreaterThan(0.94);
  }

  @Test
  void aSavedModelReadsRowsInAnyOrder(@TempDir Path folder) {
    SequenceModel model =
        Sequences.predicting("first")
            .runs("id")
            .hidden(3)
            .trainer(Trainer.LM.epochs(5))
            .fit(pulses(20, 1));
    model.save(folder.resolve("pulses.model"));
    Table table = pulses(5, 3).without(List.of("first"));
    int last = table.rowCount() - 1;
    Table reversed = table.rows(IntStream.rangeClosed(0, last).map(row -> last - row).toArray());
    SequenceModel loaded = SequenceModel.load(folder.resolve("pulses.model"));
    for (int row : model.answerRows(table)) {
      assertThat(loaded.predict(reversed).probability(last - row, 0, 0))
          .isEqualTo(model.predict(table).probability(row, 0, 0));
    }
  }

  @Test
  void manyLongSequencesAreLearnedInFewEpochs() {
    int length = 1_200;
    Table table =
        Made.tank(10 * length, 1)
            .with(Column.numbers("id", Made.values(10 * length, step -> step - step % length)));
    SequenceModel model =
        Sequences.predicting("y")
            .runs("id")
            .hidden(4)
            .trainer(Sequences.USUAL_TRAINER.epochs(20))
            .fit(table);
    assertThat(((Score.Regression) model.evaluate(table).get(0)).r2()).isGreaterThan(0.8);
  }

  @Test
  void oneLongSequenceIsValidatedOnItsEnd() {
    SequenceModel model =
        Sequences.predicting("y")
            .wiring(Wiring.ELMAN)
            .hidden(3)
            .trainer(Trainer.LM.epochs(40))
            .fit(Made.tank(400, 1));
    Score.Regression held =
        (Score.Regression) model.model().provenance().scores().get(Provenance.VALIDATION).get(0);
    assertThat(model.answersWholeSequences()).isFalse();
    assertThat(held.rows()).isEqualTo(60);
    assertThat(held.r2()).isGreaterThan(0.95);
  }
}
