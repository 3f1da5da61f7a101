package dev.backprop.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.data.Findings;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.testing.Outside;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real files, read as they were published. */
class PublicTablesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          air-quality/AirQualityUCI.csv 9357 DTN{13}
          auto-mpg/auto-mpg.data 398 N{8}C
          carsmall/carsmall.mat 100 N{5}CCNCN
          cascaded-tanks/dataBenchmark.csv 1024 N{5}
          concrete/data.txt 1030 N{9}
          credit-g/credit.g.arff 1000 CNCCNCCNCCNCNCCNCNCCC
          energy/data.txt 768 N{9}
          energy-xlsx/ENB2012_data.xlsx 768 N{10}
          fann/building.train 2104 N{17}
          fann/building.test 2104 N{17}
          fann/gene.train 1588 N{123}
          fann/gene.test 1587 N{123}
          fann/mushroom.train 4062 N{127}
          fann/mushroom.test 4062 N{127}
          fann/robot.train 374 N{51}
          fann/robot.test 594 N{51}
          fann/thyroid.train 3600 N{24}
          fann/thyroid.test 3600 N{24}
          fann/two-spiral.train 193 N{3}
          fann/two-spiral.test 193 N{3}
          gas-furnace/gas-furnace.csv 296 NN
          heart-scale/heart_scale 270 N{14}
          kin8nm/data.txt 8192 N{9}
          nist-strd/Bennett5.dat 154 NN
          nist-strd/BoxBOD.dat 6 NN
          nist-strd/Eckerle4.dat 35 NN
          nist-strd/MGH09.dat 11 NN
          nist-strd/Misra1a.dat 14 NN
          nist-strd/Rat43.dat 15 NN
          nist-strd/Thurber.dat 37 NN
          penguins/penguins.csv 344 CCNNNNCN
          power-plant/data.txt 9568 N{5}
          santafe-laser/A.txt 1000 N
          santafe-laser/A.cont.txt 100 N
          silverbox/SNLS80mV.csv 131072 NN
          splice/splice.data 3190 CCS
          stock-orcl/orcl-1995-2014.txt 5036 DN{6}
          titanic/titanic3.csv 1309 NNCCNNNCNCCCNC
          wine-quality/winequality-red.csv 1599 N{12}
          yacht/data.txt 308 N{7}
          """)
  void hasItsRowsAndKinds(String file, int rows, String kinds) {
    Table table = Tables.read(Outside.data(file));
    assertThat(table.rowCount()).isEqualTo(rows);
    assertThat(Samples.kinds(table)).matches(kinds);
  }

  private static List<String> findings(String file, String target) {
    Table table = Tables.read(Outside.data(file));
    List<String> targets = table.resolve(List.of(target));
    return Findings.of(table, table.without(targets).names(), targets, Splits.all(table.rowCount()))
        .stream()
        .map(finding -> finding.column() + " " + finding.problem())
        .toList();
  }

  @Test
  void knownFaultsAreNamed() {
    assertThat(findings("titanic/titanic3.csv", "survived"))
        .contains("name IDENTIFIER", "ticket IDENTIFIER", "boat AFTERMATH", "body AFTERMATH")
        .doesNotContain("sex LEAK", "cabin LEAK", "cabin AFTERMATH");
    assertThat(findings("splice/splice.data", "1")).containsExactly("column2 IDENTIFIER");
    assertThat(findings("air-quality/AirQualityUCI.csv", "CO(GT)"))
        .contains("CO(GT) MISSING_MARKER", "T MISSING_MARKER");
    assertThat(findings("penguins/penguins.csv", "species")).isEmpty();
    assertThat(findings("credit-g/credit.g.arff", "class")).isEmpty();
  }

  @Test
  void valuesSurviveTheirSpelling() {
    Table air = Tables.read(Outside.data("air-quality/AirQualityUCI.csv"));
    assertThat(Samples.show(air.rows(new int[] {0})))
        .contains("|2004-03-10,18:00:00,2.6,1360,150,11.9,");
    Table cars = Tables.read(Outside.data("carsmall/carsmall.mat"));
    assertThat(cars.column("MPG").describe()).endsWith("6 missing");
    assertThat(Tables.read(Outside.data("titanic/titanic3.csv")).column("age").describe())
        .endsWith("263 missing");
  }
}
