package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.io.Tables;
import dev.backprop.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands make of a table's columns, when left to themselves. */
class OrdinaryFilesTest {
  @TempDir Path folder;

  private Path table(String header, IntFunction<String> row) throws IOException {
    List<String> lines = new ArrayList<>(List.of(header));
    IntStream.range(0, 80).mapToObj(row).forEach(lines::add);
    return Files.write(Files.createTempFile(folder, "table", ".csv"), lines);
  }

  private Path model() {
    return folder.resolve("y.model");
  }

  private Run train(Path data, Object... more) {
    List<Object> args =
        new ArrayList<>(
            List.of(
                "train", data, "--target", "y", "--hidden", 2, "--epochs", 3, "--out", model()));
    args.addAll(List.of(more));
    return Run.ok(args.toArray());
  }

  @Test
  void aColumnThatIsFilledInAfterwardsIsLeftOutUnlessAskedFor() throws IOException {
    Path data = table("x,prize,y", i -> i % 7 + (i % 2 == 0 ? "," + i % 5 + ",won" : ",,lost"));
    assertThat(train(data).err()).contains("'prize' gives away 'y'", "is left out");
    assertThat(Model.load(model()).inputs()).containsExactly("x");
    assertThat(train(data, "--inputs", "x,prize").out()).contains("the scores may be too good");
  }

  @Test
  void aColumnThatExplainsTheTargetIsNamedBesideEveryScore() throws IOException {
    Path data = table("x,celsius,y", i -> i % 7 + "," + i + "," + (1.8 * i + 32));
    assertThat(train(data, "--quiet").out()).contains("too good: column 'celsius'");
    assertThat(Run.ok("evaluate", model(), data).out()).contains("too good: column 'celsius'");
    assertThat(train(data, "--ignore", "x").out()).doesNotContain("too good");
  }

  @Test
  void aModelRemembersWhatMeansMissing() throws IOException {
    Path marked = table("x,y", i -> (i % 8 == 0 ? "-999" : i) + "," + i * 0.7);
    Path empty = table("x,y", i -> (i % 8 == 0 ? "" : i) + "," + i * 0.7);
    train(marked, "--missing=-999,lost");
    assertThat(Run.ok("predict", model(), marked)).isEqualTo(Run.ok("predict", model(), empty));

    Model model = Model.load(model());
    double gap = model.predict(Map.of("x", Double.NaN)).number();
    assertThat(model.predict(Map.of("x", 5)).number()).isNotEqualTo(gap);
    assertThat(model.predict(Map.of("x", -999)).number()).isEqualTo(gap);
    assertThat(model.predict(Map.of("x", "Lost")).number()).isEqualTo(gap);
    assertThat(model.predict(Tables.read(marked)).number(0, 0)).isCloseTo(gap, within(1e-4));
    double[] inputs = {-999};
    double[] outputs = new double[1];
    model.predictor().predict(inputs, outputs);
    assertThat(outputs).containsExactly(gap);
    assertThat(inputs).containsExactly(-999);
  }

  @Test
  void labelsInAnotherLetterCaseMatchWithANote() throws IOException {
    Path data = table("city,y", i -> List.of("Bonn", "Köln").get(i % 2) + "," + i * 0.7);
    Path upper = table("CITY,Y", i -> List.of("BONN", "KÖLN").get(i % 2) + "," + i * 0.7);
    train(data);
    Run run = Run.ok("predict", model(), upper);
    assertThat(run.out()).isEqualTo(Run.ok("predict", model(), data).out());
    assertThat(run.err()).contains("'BONN' is taken for the model's 'Bonn'");
  }

  @Test
  void letterCaseCountsWhereTheModelHasLabelsThatDifferOnlyInIt() throws IOException {
    train(table("vowel,y", i -> List.of("hid", "hId", "had").get(i % 3) + "," + i * 0.7));
    Run run = Run.withInput("vowel\nhAd\n", "predict", model(), "-");
    assertThat(run.lines().get(1)).endsWith(",1");
    assertThat(run.err()).contains("'hAd' is kept apart from the model's 'had'");
  }

  @Test
  void measurementsAmongWordsAreNeverTakenForLabels() throws IOException {
    Path limit = table("x,z,y", i -> (i % 5 == 0 ? "<0.5" : i * 0.9) + ",1," + i * 0.7);
    assertThat(Run.refused("train", limit, "--target", "y")).contains("line 2", "'<0.5'");
    Path unread = table("x,y", i -> i + ",about " + i * 0.7);
    assertThat(Run.refused("train", unread, "--target", "y")).contains("is text", "'about 0.0'");
  }

  @Test
  void aLabelThatCouldNameASummaryIsPredicted() throws IOException {
    train(table("grade,x,y", i -> List.of("average", "good").get(i % 2) + "," + i + "," + i % 13));
    assertThat(Run.withInput("grade,x\ngood,1\naverage,2\n", "predict", model(), "-").lines())
        .hasSize(3);
  }

  @Test
  void aDateIsPredictedAsADate() throws IOException {
    Path data = table("x,y", i -> i + "," + LocalDate.of(2024, 5, 1).plusDays(i));
    train(data);
    assertThat(Run.ok("predict", model(), data).lines().get(40)).startsWith("2024-0");
  }

  @Test
  void theTimeLeftDisregardsASlowStart() {
    Pace pace = new Pace();
    pace.record(0.0001, 9);
    assertThat(pace.secondsLeft()).isNaN();
    for (int second = 1; second <= 10; second++) {
      pace.record(0.0001 + 0.01 * second, 9 + second);
    }
    assertThat(pace.secondsLeft()).isBetween(89.0, 91.0);
  }
}
