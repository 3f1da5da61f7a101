package dev.backprop.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          1|2.5e1|NA|-|#DIV/0!                  @ NUMBER   @ 1|25|null|null|null
          1,5|2                                 @ NUMBER   @ 1.5|2
          1.234,5|-7                            @ NUMBER   @ 1234.5|-7
          1,234.5|12,34,567|1'000|1 000         @ NUMBER   @ 1234.5|1234567|1000|1000
          $5|(3)|4-|−2|１２|50%|1.0D+02          @ NUMBER   @ 5|-3|-4|-2|12|0.5|100
          5 kg|7.5 kg                           @ NUMBER   @ 5|7.5
          5 kg|7 lb                             @ CATEGORY @ 5 kg|7 lb
          1st|2nd|3d                            @ CATEGORY @ 1st|2nd|3d
          0|1|2|3+                              @ CATEGORY @ 0|1|2|3+
          None|Gas|n/a                          @ CATEGORY @ None|Gas|null
          TRUE|false|True|?                     @ BOOLEAN  @ TRUE|false|TRUE|null
          y|n                                   @ BOOLEAN  @ y|n
          F|N                                   @ CATEGORY @ F|N
          yes|no|unknown                        @ CATEGORY @ yes|no|unknown
          2024-02-29|2024/3/1|1 Mar 2024        @ DATE     @ 2024-02-29|2024-03-01|2024-03-01
          March 2nd, 2024|Sat, 02-Mar-24        @ DATE     @ 2024-03-02|2024-03-02
          2024-03|2024Q2|Jul 2024|08/2024       @ DATE     @ 2024-03-01|2024-04-01|2024-07-01|2024-08-01
          01/02/2024|13/02/2024                 @ DATE     @ 2024-02-01|2024-02-13
          01/02/24|1/13/24 2:05 PM              @ DATE     @ 2024-01-02|2024-01-13T14:05:00
          01.02.2024|02.02.2024                 @ DATE     @ 2024-02-01|2024-02-02
          1/1/2020|2/1/2020|1/1/2021            @ DATE     @ 2020-01-01|2020-02-01|2021-01-01
          2024-01-01T00:30:00.5-03:30           @ DATE     @ 2024-01-01T04:00:00.5
          18.00.00|7:05|12:00 am                @ TIME     @ 18:00:00|07:05:00|00:00:00
          acgtacgt|ACGTNCGT                     @ DNA      @ ACGTACGT|ACGTNCGT
          CAT|TAG                               @ CATEGORY @ CAT|TAG
          """)
  void recognisesKinds(String cells, Kind kind, String expected) {
    Column column = Column.parse("c", cells.split("\\|", -1));
    assertThat(column.doubt()).isEmpty();
    assertThat(column.kind()).isEqualTo(kind);
    assertThat(IntStream.range(0, column.size()).mapToObj(row -> "" + column.text(row)))
        .containsExactly(expected.split("\\|", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          1.1|2.2|3.3|about 4|5.5|6.6   @ row 4, column 'c': 'about 4' is not a number
          01/02/2024|03/02/2024         @ --dates dmy or --dates mdy
          1,234|2,345                   @ --decimal comma
          """)
  void anAmbiguousColumnIsRefusedOnlyWhenItIsUsed(String cells, String message) {
    Table table = Table.of(Column.parse("c", cells.split("\\|", -1)));
    int[] rows = Splits.all(table.rowCount());
    assertThatThrownBy(() -> Encoding.fit(table, List.of("c"), rows, Scaling.NONE))
        .hasMessageContaining(message);
    assertThatThrownBy(() -> Decoding.fit(table, List.of("c"), rows, Scaling.NONE))
        .hasMessageContaining(message);
    assertThatThrownBy(() -> table.column("c").number(0)).hasMessageContaining(message);
    assertThat(
            Encoding.fit(table.withKind("c", Kind.CATEGORY), List.of("c"), rows, Scaling.NONE)
                .width())
        .isEqualTo(rows.length);
  }

  @Test
  void describesItselfInOneLine() {
    assertThat(Column.numbers("age", 0.1667, Double.NaN, 80).describe())
        .isEqualTo("age: number, 0.1667 to 80, 1 missing");
    assertThat(Column.parse("port", "S", "C\nQ", "S").describe())
        .isEqualTo("port: category, 2 values (S, C Q)");
    assertThat(Column.parse("gap", "", "NA").describe()).isEqualTo("gap: number, empty, 2 missing");
  }

  @Test
  void anyTextMakesAColumnThatCanBeDescribed() {
    Random random = new Random(2);
    String alphabet = "0123456789012012-/.,: +eETZ%()$Qmay";
    for (int trial = 0; trial < 5000; trial++) {
      StringBuilder cell = new StringBuilder();
      random
          .ints(random.nextInt(12), 0, alphabet.length())
          .forEach(i -> cell.append(alphabet.charAt(i)));
      assertThat(Column.parse("c", cell.toString()).describe()).startsWith("c: ");
    }
  }

  @Test
  void formattedNumbersReadBackExactly() {
    Random random = new Random(3);
    for (int trial = 0; trial < 2000; trial++) {
      double value = Math.scalb(random.nextGaussian(), random.nextInt(160) - 80);
      assertThat(Numbers.parse(Numbers.format(value))).isEqualTo(value);
    }
  }

  @Test
  void columnsAreChosenByNameNumberOrRange() {
    Table table = Table.ofRows(List.of("a", "A", "2020", "b c", "1"), new double[5]);
    assertThat(table.resolve(List.of("A", "B_C", "2020", "1")))
        .containsExactly("A", "b c", "2020", "1");
    assertThat(table.resolve(List.of("2-3", "3:4", "5"))).containsExactly("A", "2020", "b c", "1");
    assertThatThrownBy(() -> table.resolve(List.of("6")))
        .hasMessageContaining("no column '6'; its columns are a, A");
  }
}
