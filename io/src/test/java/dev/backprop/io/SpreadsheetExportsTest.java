package dev.backprop.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpreadsheetExportsTest {
  private static final String HOUSES =
      """
      name,area,sold,price
      a,50,2024-01-01,100
      b,60,2024-01-02,110
      c,70,2024-01-03,130
      d,80,2024-01-04,150
      e,90,2024-01-05,170
      f,70,2024-01-06,120
      """;

  private static Table read(String text) {
    return Samples.read(text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Gesamt,420,,780",
        "All six houses,420,,780",
        ",420,,780",
        ",70,,780",
        ",,Total:,780",
        ",Razem,,780",
        "Mean,70,,130\nSD,14,,26\nMax,90,,170"
      })
  void summariesAreNoCases(String footer) {
    Table table = read(HOUSES + footer);
    assertThat(table.column("price").toNumbers()).containsExactly(100, 110, 130, 150, 170, 120);
    assertThat(table.column("sold").kind()).isEqualTo(Kind.DATE);
    assertThat(table.origin().notes().get(0)).contains("skipped line 8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Max,90,2024-01-07,170",
        "g,70,2024-01-07,130",
        "g,55,2024-01-07,780",
        "average,70,2024-01-07,130\naverage,75,2024-01-08,135"
      })
  void casesThatResembleThemAreKept(String rows) {
    assertThat(read(HOUSES + rows).rowCount()).isEqualTo(6 + rows.lines().count());
  }

  @Test
  void aSeriesThatDoublesKeepsItsLastValue() {
    assertThat(read("cells\n1\n1\n2\n4\n8\n16\n32\n64\n").rowCount()).isEqualTo(8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CHF 1’234.50;-CHF 2.25;CHF 0.00;#NV",
        "R$ 1.234,50;-R$ 2,25;R$ -;#VALOR!",
        "1.234,50 kr.;-2,25 kr.;0,00 kr.;#VÆRDI!",
        "US$1,234.50;($2.25);$-;n.d."
      })
  void amountsInAnyLocale(String cells) {
    Table table = read("price;x\n" + cells.replace(";", ";1\n") + ";1\n");
    assertThat(table.column("price").toNumbers()).containsExactly(1234.5, -2.25, 0, Double.NaN);
  }

  @Test
  void truthInTheSpreadsheetsLanguage() {
    Table table = read("x;de;fr\n1;WAHR;FAUX\n2;FALSCH;VRAI\n");
    assertThat(table.column("de").toNumbers()).containsExactly(1, 0);
    assertThat(table.column("fr").toNumbers()).containsExactly(0, 1);
  }
}
