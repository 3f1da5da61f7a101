package dev.backprop.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.data.Findings;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.model.Backprop;
import dev.backprop.model.Fit;
import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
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

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      nullValues = "-",
      textBlock =
          """
          air-quality/AirQualityUCI.csv CO(GT) 7674 14 numbers Date
          auto-mpg/auto-mpg.data 1 398 7 numbers -
          carsmall/carsmall.mat MPG 94 8 numbers -
          cascaded-tanks/dataBenchmark.csv yEst 1024 4 numbers -
          concrete/data.txt 9 1030 8 numbers -
          credit-g/credit.g.arff - 1000 20 classes -
          energy/data.txt 9 768 8 numbers -
          energy-xlsx/ENB2012_data.xlsx 9-10 768 8 numbers -
          fann/building.train - 2104 14 numbers -
          fann/gene.train - 1588 120 classes -
          fann/mushroom.train - 4062 125 classes -
          fann/robot.train - 374 48 numbers -
          fann/thyroid.train - 3600 21 classes -
          fann/two-spiral.train - 193 2 classes -
          gas-furnace/gas-furnace.csv CO2 296 1 numbers -
          heart-scale/heart_scale - 270 13 classes -
          kin8nm/data.txt 9 8192 8 numbers -
          nist-strd/Bennett5.dat y 154 1 numbers -
          nist-strd/BoxBOD.dat y 6 1 numbers -
          nist-strd/Eckerle4.dat y 35 1 numbers -
          nist-strd/MGH09.dat y 11 1 numbers -
          nist-strd/Misra1a.dat y 14 1 numbers -
          nist-strd/Rat43.dat y 15 1 numbers -
          nist-strd/Thurber.dat y 37 1 numbers -
          penguins/penguins.csv species 344 7 classes -
          power-plant/data.txt 5 9568 4 numbers -
          silverbox/SNLS80mV.csv V2 131072 1 numbers -
          splice/splice.data 1 3190 1 classes -
          stock-orcl/orcl-1995-2014.txt Close 5036 6 numbers Date
          titanic/titanic3.csv survived 1309 9 classes -
          wine-quality/winequality-red.csv quality 1599 11 numbers -
          yacht/data.txt 7 308 6 numbers -
          """)
  void trainsAsItIs(String file, String target, int rows, int inputs, String job, String time) {
    Backprop backprop = target == null ? Backprop.predicting() : Backprop.predicting(target);
    Fit fit = backprop.hidden(0).trainer("adam").epochs(1).run(Tables.read(Outside.data(file)));
    Provenance made = fit.model().provenance();
    assertThat(fit.trainingRows().length + fit.validationRows().length).isEqualTo(rows);
    assertThat(fit.model().inputs()).hasSize(inputs);
    assertThat(made.scores().get(Provenance.TRAINING))
        .last()
        .isInstanceOf(job.equals("classes") ? Score.Classification.class : Score.Regression.class);
    assertThat(made.settings().get(Provenance.TIME)).isEqualTo(time);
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
