package dev.backprop.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.data.Splits.Split;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplitsTest {
  private static Column drawn(Random random, int rows, int values) {
    return Column.numbers("c", random.doubles(rows).map(u -> (int) (u * u * values)).toArray());
  }

  private static long count(int[] rows, Column column, double value) {
    return Arrays.stream(rows).filter(row -> column.number(row) == value).count();
  }

  @Test
  void foldsHoldOutEachRowOnceAndShareEveryClass() {
    Random random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      int count = 2 + random.nextInt(9);
      int[] rows = Splits.all(count + random.nextInt(200));
      Column classes = drawn(random, rows.length, 5);
      List<Split> folds = Splits.of(rows).stratifiedBy(classes).folds(count, trial);
      assertThat(
              folds.stream().flatMapToInt(fold -> Arrays.stream(fold.heldOut())).sorted().toArray())
          .isEqualTo(rows);
      for (Split fold : folds) {
        assertThat(fold.train().length + fold.heldOut().length).isEqualTo(rows.length);
        for (int label = 0; label < 5; label++) {
          double share = (double) count(rows, classes, label) / count;
          assertThat((double) count(fold.heldOut(), classes, label))
              .isCloseTo(share, within(0.999));
        }
      }
    }
  }

  @Test
  void noGroupIsOnBothSidesAndNoSideIsEmpty() {
    Random random = new Random(2);
    for (int trial = 0; trial < 40; trial++) {
      Column groups = drawn(random, 100, 4 + trial);
      Splits splits =
          Splits.of(Splits.all(100)).groupedBy(groups).stratifiedBy(drawn(random, 100, 3));
      for (Split split :
          List.of(splits.holdOut(0.2, trial), splits.folds(4, trial).get(trial % 4))) {
        assertThat(split.heldOut()).isNotEmpty();
        assertThat(split.train()).isNotEmpty();
        for (int row : split.heldOut()) {
          assertThat(count(split.train(), groups, groups.number(row))).isZero();
        }
      }
    }
  }

  @Test
  void aHoldOutHasItsShareRepeatsAndLeavesARareClassInTraining() {
    Column classes =
        Column.numbers(
            "c", IntStream.range(0, 1000).mapToDouble(row -> row < 30 ? row : -1).toArray());
    Splits splits = Splits.of(Splits.all(1000)).stratifiedBy(classes);
    int[] heldOut = splits.holdOut(0.2, 7).heldOut();
    assertThat(heldOut)
        .hasSize(200)
        .isEqualTo(splits.holdOut(0.2, 7).heldOut())
        .isNotEqualTo(splits.holdOut(0.2, 8).heldOut());
    assertThat(heldOut[0]).isGreaterThanOrEqualTo(30);
    assertThat(splits.holdOut(0, 7).heldOut()).isEmpty();
    assertThat(splits.within(new int[] {4, 5, 6, 7}).holdOutLast(0.25).heldOut())
        .containsExactly(7);
    assertThatThrownBy(() -> splits.folds(1001, 0)).hasMessageContaining("number of rows, 1000");
  }

  @Test
  void weightsBalanceClassesOrFollowTheUser() {
    Column classes = Column.parse("c", "a", "a", "a", "b");
    assertThat(Weights.balanced(classes, Splits.all(4)))
        .containsExactly(2.0 / 3, 2.0 / 3, 2.0 / 3, 2);
    assertThat(
            Weights.product(
                Weights.byLabel(classes, Map.of("b", 5.0)),
                Weights.of(Column.numbers("w", 1, 2, 0, 3))))
        .containsExactly(1, 2, 0, 15);
    assertThatThrownBy(() -> Weights.of(Column.numbers("w", 1, -1)))
        .hasMessageContaining("row 2, column 'w'");
    assertThatThrownBy(() -> Weights.byLabel(classes, Map.of("z", 1.0)))
        .hasMessageContaining("must occur in c");
  }
}
