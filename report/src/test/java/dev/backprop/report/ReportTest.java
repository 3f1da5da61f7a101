package dev.backprop.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Backprop;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class ReportTest {
  /** Predicts y1 = x1. */
  private static final Model SAME =
      Model.of(
          Network.feedforward(Activation.LINEAR, Activation.LINEAR, 1, 1),
          new double[] {0, 1},
          Precision.FLOAT64);

  private static Table table(int rows, DoubleUnaryOperator truth) {
    double[] x = new Random(1).doubles(rows).toArray();
    double[] y = Points.of(rows, row -> truth.applyAsDouble(x[row]));
    return Table.of(Column.numbers("x1", x), Column.numbers("y1", y));
  }

  private static String header(Report report) {
    String html = report.html();
    return html.substring(html.indexOf("<header>"), html.indexOf("</header>"));
  }

  @Test
  void aGoodModelOnTestRowsNeedsNoWarning() {
    assertThat(header(Report.of(SAME, Provenance.TEST, table(100, x -> x + 0.05))))
        .contains("On 100 test rows, the model misses y1 by about 0.05.", "neither trained nor")
        .doesNotContain("Be wary");
  }

  @Test
  void theScoresAreOfTheGivenTableAndNotOfAnEarlierOne() {
    Provenance earlier =
        Provenance.NONE.withScores(Provenance.TEST, SAME.evaluate(table(30, x -> x + 9)));
    Report report =
        Report.of(SAME.withProvenance(earlier), Provenance.TEST, table(100, x -> x + 0.05));
    assertThat(header(report)).contains("On 100 test rows, the model misses y1 by about 0.05.");
  }

  @Test
  void oneOfKColumnsAreReported() {
    Table table =
        table(60, x -> x > 0.5 ? 1 : 0)
            .with(table(60, x -> x > 0.5 ? 0 : 1).column("y1").renamed("y2"));
    assertThat(Report.of(Backprop.predicting("y1", "y2").hidden(0).epochs(3).run(table)).html())
        .contains("How well it predicts y2", "Every target");
  }

  @Test
  void warnsOfAPoorModelAndOfFewRows() {
    assertThat(header(Report.of(SAME, table(10, x -> -x))))
        .contains("hardly better than the mean", "only 10 rows", "only if the model did not learn");
  }

  @Test
  void warnsOfOverfitting() {
    Provenance run =
        Provenance.NONE.withScores(Provenance.TRAINING, SAME.evaluate(table(99, x -> x)));
    assertThat(
            header(Report.of(SAME.withProvenance(run), Provenance.TEST, table(99, x -> x + 0.1))))
        .contains("far better on its training rows");
  }

  @Test
  void saysWhenTheScoredRowsWereLearnedFrom() {
    Backprop quick = Backprop.predicting("y1").hidden(0).epochs(3);
    assertThat(header(Report.of(quick.validation(0).run(table(100, x -> x)))))
        .contains("100 training rows", "learned from these very rows");
    assertThat(header(Report.of(quick.validation(0.2).run(table(100, x -> x)))))
        .contains("20 validation rows", "a little too good");
  }

  @Test
  void aMillionRowsMakeASmallPageThatSaysWhatItDraws() {
    String html = Report.of(SAME, table(1_000_000, x -> x * x)).html();
    assertThat(html.length()).isLessThan(1_500_000);
    assertThat(html.contains("all 1,000,000 rows. The charts are of 20,000")).isTrue();
  }
}
