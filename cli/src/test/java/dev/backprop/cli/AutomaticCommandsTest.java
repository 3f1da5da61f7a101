package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonObject;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The automatic {@code train}, with {@code explain} and {@code scan}. */
class AutomaticCommandsTest {
  private static final Path IRIS = Outside.project("examples/iris.csv");
  private static final Path SPLICE = Outside.project("examples/splice.csv");

  @TempDir Path folder;

  @Test
  void anAutomaticFitSaysHowGoodItIsAndWhatItDependsOn() {
    Path model = folder.resolve("iris.model");
    JsonObject result =
        Run.ok(
                "train",
                IRIS,
                "--target=species",
                "--effort=Quick",
                "--folds=2",
                "--json",
                "--out",
                model)
            .json();
    assertThat(result.getObject("held-out").getDouble("accuracy")).isGreaterThan(0.9);
    assertThat(result.getObject("linear").getInt("rows"))
        .isEqualTo(result.getObject("held-out").getInt("rows"));
    assertThat(result.getObject("k-fold").getInt("rows")).isEqualTo(150);
    assertThat(result.getArray("importance").getObject(0).getString("input")).startsWith("petal");

    assertThat(Run.ok("explain", model, IRIS).out()).contains("share", "species=setosa");
    assertThat(Run.ok("explain", model, IRIS, "--json").json().getArray("curves")).hasSize(3);
    assertThat(Run.refused("scan", model, IRIS)).contains("one column of DNA");
    assertThat(Run.refused("train", IRIS, "--target=species", "--folds=1", "--out", model))
        .contains("folds must be from 2");
  }

  @Test
  void theLatestRowsAreHeldOutUnlessShuffled() throws IOException {
    StringBuilder log = new StringBuilder("day,step,x,y\n");
    for (int row = 0; row < 60; row++) {
      log.append("%s,%s,%s,%s.5\n".formatted(LocalDate.EPOCH.plusDays(row), row, row % 7, row % 5));
    }
    Path data = Files.writeString(folder.resolve("log.csv"), log);
    assertThat(timeColumn(data, "--quiet")).isEqualTo("day");
    assertThat(timeColumn(data, "--time=step")).isEqualTo("step");
    assertThat(timeColumn(data, "--shuffle")).isNull();
    assertThat(Run.of("train", data, "--target=y", "--time=day", "--shuffle").status())
        .isEqualTo(2);
  }

  private String timeColumn(Path data, String option) {
    Path model = folder.resolve("log.model");
    Run.ok("train", data, "--target=y", "--hidden=0", "--epochs=1", option, "--out", model);
    return Model.load(model).provenance().settings().get(Provenance.TIME);
  }

  @Test
  void oneOfKColumnsAreScoredAsOneClass() {
    String rows = "x,a,b\n" + "1,1,0\n2,0,1\n3,0,1\n".repeat(5);
    Path model = folder.resolve("k.model");
    Run run = Run.withInput(rows, "train", "-", "--target=a,b", "--epochs=1", "--out", model);
    assertThat(run.out()).contains("accuracy").doesNotContain("RMSE");
  }

  @Test
  void aScanFindsADonorSiteOnEitherStrand() throws IOException {
    Path model = folder.resolve("splice.model");
    Run.ok("train", SPLICE, "--target=junction", "--hidden=0", "--epochs=10", "--out", model);
    String donor =
        Files.readAllLines(SPLICE).stream()
            .filter(line -> line.endsWith(",ei") && line.startsWith("AGGTGAGT", 28))
            .findFirst()
            .orElseThrow()
            .substring(0, 60);
    StringBuilder reversed = new StringBuilder();
    donor.chars().forEach(base -> reversed.insert(0, "TGCA".charAt("ACGT".indexOf(base))));
    String gap = "N".repeat(50) + "\r\n";
    String fasta =
        ">one x\r\n" + gap + donor.toLowerCase(Locale.ROOT) + "\r\n>short\nACGT\n>two\n" + reversed;
    Path file = Files.writeString(folder.resolve("genes.fa"), fasta);

    List<String> lines = Run.ok("scan", model, file).lines();
    assertThat(lines).anyMatch(line -> line.matches("one\t79\t81\tei\t(9\\d\\d|1000)\t\\+"));
    assertThat(lines).anyMatch(line -> line.matches("two\t29\t31\tei\t(9\\d\\d|1000)\t-"));
    Path bed = folder.resolve("sites.bed");
    assertThat(Run.ok("scan", model, file, "--out", bed, "--json").json().getInt("bases"))
        .isEqualTo(174);
    assertThat(Files.readAllLines(bed)).isEqualTo(lines);
  }
}
