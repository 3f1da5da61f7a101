package dev.backprop.model;

import static dev.backprop.model.Synthetic.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Numbers that stand for a missing value. */
class MarkersTest {
  private static final Table CLEAN = Synthetic.numbers(100, 1, (a, b) -> a + b, 0.1);
  private static final Backprop LINE = Backprop.predicting("y").hidden(0).epochs(5);

  private static Table marked(double marker, String... names) {
    Table table = CLEAN;
    for (String name : names) {
      int phase = name.charAt(0) % 10;
      table =
          table.with(
              column(name, 100, i -> i % 10 == phase ? marker : CLEAN.column(name).number(i)));
    }
    return table;
  }

  @Test
  void aMarkerTrainsScoresAndTrainsFurtherAsAGapDoes() {
    Table gaps = marked(Double.NaN, "a", "y");
    Table marks = marked(-200, "a", "y");
    Model expected = LINE.validation(gaps).fit(gaps);
    Model model = LINE.validation(marks).fit(marks);
    assertThat(model.provenance().scores()).isEqualTo(expected.provenance().scores());
    assertThat(model.evaluate(marks)).isEqualTo(expected.evaluate(gaps));
    assertThat(model.provenance().notes()).anyMatch(note -> note.startsWith("-200 is taken"));
    assertThat(model.withMissingWords(List.of("x")).missingWords()).containsExactly("-200", "x");
    assertThat(Backprop.continuing(model).epochs(2).fit(marks).members().get(0).weights())
        .isEqualTo(Backprop.continuing(expected).epochs(2).fit(gaps).members().get(0).weights());
  }

  @Test
  void aNumberThatMayBeTrueIsOnlyNamed() {
    Table amongOthers = marked(999, "a").with(column("b", 100, i -> 20.0 * i));
    for (Model model :
        List.of(
            LINE.fit(amongOthers),
            LINE.fit(marked(-100, "y")),
            LINE.fit(marked(999, "y")),
            LINE.kind("a", Kind.NUMBER).fit(marked(-999, "a")))) {
      assertThat(model.missingWords()).isEmpty();
      assertThat(model.provenance().notes()).anyMatch(note -> note.contains("--missing="));
    }
    assertThat(LINE.fit(marked(-999, "y")).missingWords()).containsExactly("-999");
  }
}
