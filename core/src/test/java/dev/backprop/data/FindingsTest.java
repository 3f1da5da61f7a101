package dev.backprop.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FindingsTest {
  private static final int ROWS = 300;
  private final Random random = new Random(1);
  private final double[] y = random.doubles(ROWS).toArray();

  private static Column column(String name, IntFunction<Object> cell) {
    return Column.parse(
        name,
        IntStream.range(0, ROWS).mapToObj(row -> "" + cell.apply(row)).toArray(String[]::new));
  }

  private static List<String> findings(Column target, Column... inputs) {
    Table table = Table.of(inputs);
    return Findings.of(table.with(target), table.names(), List.of(target.name()), Splits.all(ROWS))
        .stream()
        .map(finding -> finding.column() + " " + finding.problem())
        .toList();
  }

  @Test
  void namesIdentifiersButNotTheAxisOfACurve() {
    assertThat(
            findings(
                Column.numbers("y", y),
                column("PassengerId", row -> row + 1),
                column("column1", row -> row),
                column("name", row -> "person " + row),
                column("year", row -> 1700 + row),
                column("shop_id", row -> row % 9)))
        .containsExactly("PassengerId IDENTIFIER", "column1 IDENTIFIER", "name IDENTIFIER");
  }

  @Test
  void namesLeaksOfANumberButNotStrongInputs() {
    assertThat(
            findings(
                Column.numbers("y", y),
                column("fahrenheit", row -> 32 + 1.8 * y[row]),
                column("strong", row -> y[row] + 0.05 * random.nextGaussian())))
        .containsExactly("fahrenheit LEAK");
  }

  @Test
  void namesLeaksOfAClassButNotStrongInputs() {
    assertThat(
            findings(
                column("class", row -> y[row] > 0.5 ? "won" : "lost"),
                column("score", row -> y[row]),
                column("copy", row -> y[row] > 0.5 ? "W" : "L"),
                column("prize", row -> y[row] > 0.8 ? random.nextInt(9) : ""),
                column("gaps", row -> row % 3 == 0 ? "" : random.nextInt(9)),
                column("strong", row -> y[row] + 0.05 * random.nextGaussian())))
        .containsExactly("score LEAK", "copy LEAK", "prize AFTERMATH");
  }

  @Test
  void namesMarkersOfMissingValuesAndLabelsThatNearlyMatch() {
    assertThat(
            findings(
                column("class", row -> row == 9 ? "Won" : row % 2 == 0 ? "won" : "lost"),
                column("sensor", row -> row % 11 == 0 ? -999 : random.nextDouble()),
                column("level", row -> -10 * (row % 21))))
        .containsExactly("class SIMILAR_LABELS", "sensor MISSING_MARKER");
  }
}
