package dev.backprop.data;

import static dev.backprop.kernel.Precision.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.kernel.Rows;
import dev.backprop.util.BadInputException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Faults in the handling of data that users have met in other libraries. */
class DataTrapsTest {
  private static final double NAN = Double.NaN;

  private static Encoding fit(Table table, Scaling scaling) {
    return Encoding.fit(table, table.names(), Splits.all(table.rowCount()), scaling);
  }

  @Test
  void scalesComeFromTrainingRowsOnly() {
    Table table = Table.of(Column.numbers("x", 1e9, 3e9, 1e15));
    int[] training = {0, 1};
    Rows inputs =
        Encoding.fit(table, List.of("x"), training, Scaling.STANDARD).encode(table, FLOAT64);
    Rows targets =
        Decoding.fit(table, List.of("x"), training, Scaling.STANDARD).encode(table, FLOAT64);
    for (Rows rows : List.of(inputs, targets)) {
      assertThat(new double[] {rows.get(0, 0), rows.get(1, 0)})
          .containsExactly(new double[] {-1, 1}, within(1e-12));
    }
  }

  @Test
  void targetsComeBackInTheirOwnUnits() {
    Column y = Column.numbers("y", 1e-7, 3e-7, 9e-4);
    for (Scaling scaling :
        List.of(Scaling.NONE, Scaling.STANDARD, Scaling.MIN_MAX, Scaling.ROBUST)) {
      NumberDecoder decoder = NumberDecoder.fit(y, Splits.all(3), scaling);
      assertThat(decoder.decode(decoder.encode(9e-4))).isCloseTo(9e-4, within(1e-17));
      assertThat(decoder.decode(1) - decoder.decode(0)).isCloseTo(decoder.unit(), within(1e-17));
    }
  }

  @Test
  void aConstantColumnIsNamedAndKeepsItsPlace() {
    Table table = Table.of(Column.numbers("flat", 0.1, 0.1, 0.1), Column.numbers("x", 0, 5, 10));
    for (Scaling scaling : List.of(Scaling.STANDARD, Scaling.MIN_MAX, Scaling.ROBUST.withBins(4))) {
      double[] row = fit(table, scaling).encode(table, FLOAT64).row(2);
      assertThat(row[0]).isZero();
      assertThat(row[1]).isBetween(0.9, 1.3);
    }
    assertThat(Findings.of(table, table.names(), List.of(), Splits.all(3)))
        .singleElement()
        .satisfies(finding -> assertThat(finding.message()).contains("'flat' is constant"));
  }

  @Test
  void labelsMayBeWordsNegativeOrHaveGaps() {
    Table table =
        Table.of(Column.numbers("y", 10, -1, 3, 10), Column.parse("v", "hid", "hId", "hid", "had"));
    LabelDecoder numbers = LabelDecoder.fit(table.column("y"), Splits.all(4));
    assertThat(numbers.labels()).containsExactly("-1", "3", "10");
    assertThat(numbers.classes(table)).containsExactly(2, 0, 1, 2);
    assertThat(numbers.classOf("+3.0")).isEqualTo(1);
    assertThat(LabelDecoder.fit(table.column("v"), Splits.all(4)).labels())
        .containsExactly("hId", "had", "hid");
  }

  @Test
  void categoriesWidenTheInput() {
    Table table = Table.of(Column.parse("c", "b", "a", "c", null), Column.numbers("x", 1, 2, 3, 4));
    Encoding encoding = fit(table, Scaling.NONE);
    assertThat(encoding.inputNames()).containsExactly("c=a", "c=b", "c=c", "c missing", "x");
    assertThat(encoding.encode(table, FLOAT64).row(0)).containsExactly(0, 1, 0, 0, 1);
    assertThat(Decoding.fit(table, List.of("c"), Splits.all(4), Scaling.NONE).width()).isEqualTo(3);
  }

  @Test
  void columnsMatchByNameAndAnAbsentOneIsNamed() {
    Encoding encoding =
        fit(Table.of(Column.numbers("fly_ash", 1, 2), Column.numbers("age", 3, 4)), Scaling.NONE);
    Table later =
        Table.of(
            Column.parse("extra", "x"), Column.numbers("AGE", 7), Column.numbers("Fly Ash", 5));
    assertThat(encoding.encode(later, FLOAT64).row(0)).containsExactly(5, 7);
    assertThat(encoding.toRaw(Map.of("Age", 7, "fly ash", "5", "other", 0))).containsExactly(5, 7);
    assertThatThrownBy(() -> encoding.encode(later.without(List.of("age")), FLOAT64))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no column 'age'");
    assertThatThrownBy(() -> encoding.toRaw(Map.of("age", 1))).hasMessageContaining("'fly_ash'");
  }

  @Test
  void missingInfiniteAndUnseenValuesFollowAStoredRule() {
    Table table =
        Table.of(
            Column.numbers("gaps", 2, NAN, 4),
            Column.numbers("full", 1, 2, 6),
            Column.parse("c", "a", "b", "a"));
    Encoding encoding = fit(table, Scaling.NONE);
    Table later =
        Table.of(
            Column.numbers("gaps", Double.POSITIVE_INFINITY, NAN, 3),
            Column.numbers("full", 1, NAN, 1),
            Column.parse("c", "a", "b", "new"));
    Rows rows = encoding.encode(later, FLOAT64);
    assertThat(rows.row(0)).containsExactly(3, 1, 1, 1, 0);
    assertThat(rows.row(1)).containsExactly(3, 1, 3, 0, 1);
    assertThat(rows.row(2)).containsExactly(3, 0, 1, 0, 0);
    assertThat(encoding.firstOutside(later)).containsExactly(0, 1, 2);
    assertThatThrownBy(
            () -> encoding.encode(later.with(Column.numbers("full", 1, 1e300, 1)), FLOAT64))
        .hasMessageContaining("row 2, column 'full'");
  }

  @Test
  void anInputOutsideTheTrainingRangeIsEncodedAndFlagged() {
    Encoding encoding = fit(Table.of(Column.numbers("x", 0, 10)), Scaling.MIN_MAX);
    Table later = Table.of(Column.numbers("x", 0, 10, 20, -0.1));
    assertThat(encoding.encode(later, FLOAT64).get(2, 0)).isEqualTo(3);
    assertThat(encoding.firstOutside(later)).containsExactly(-1, -1, 0, 0);
  }

  @Test
  void dnaFoldsCaseSpreadsCodesAndRejectsOtherLetters() {
    Table table = Table.of(Column.parse("s", "acgtacgtAC", "RNGTACGTAC"));
    assertThat(table.column("s").kind()).isEqualTo(Kind.DNA);
    Encoding encoding = fit(table, Scaling.STANDARD);
    Rows rows = encoding.encode(table, FLOAT64);
    assertThat(rows.row(0)).startsWith(1, 0, 0, 0, 0, 1, 0, 0);
    assertThat(rows.row(1)).startsWith(0.5, 0, 0.5, 0, 0.25, 0.25, 0.25, 0.25);
    String complements =
        "ACGTRYSWKMBDHVN"
            .chars()
            .mapToObj(c -> "" + Dna.letter(Dna.complement(Dna.mask(c))))
            .reduce("", String::concat);
    assertThat(complements).isEqualTo("TGCAYRSWMKVHDBN");
    assertThatThrownBy(() -> encoding.toRaw(Map.of("s", "ACGTXCGTAC")))
        .hasMessageContaining("'X' at position 5");
    assertThatThrownBy(() -> encoding.encode(Table.of(Column.parse("s", "ACGTACGTA")), FLOAT64))
        .hasMessageContainingAll("row 1", "9 bases", "needs 10");
  }
}
