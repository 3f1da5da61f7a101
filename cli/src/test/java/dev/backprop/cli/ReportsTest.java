package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import dev.backprop.testing.Outside;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of report, as its command writes it and as a browser shows it. */
class ReportsTest {
  private static final String MARKUP = "</script><b>x";
  private static final String LABEL = "<i>{a|b}&amp;";

  @TempDir static Path folder;
  private static final List<Made> REPORTS = new ArrayList<>();

  /** A report, with the JSON of the same run, and some titles of charts that it must have. */
  private record Made(String name, Path page, JsonObject json, List<String> charts) {}

  @BeforeAll
  static void runCommands() throws IOException {
    for (String name : List.of("concrete.csv", "iris.csv", "splice.csv")) {
      List<String> lines = Files.readAllLines(Outside.project("examples/" + name));
      Files.write(folder.resolve(name), lines.subList(0, Math.min(lines.size(), 400)));
    }
    writeTables();
    String quick = " --trainer adam --epochs 2 --hidden 4";
    make(
        "numbers",
        "train @concrete.csv --target strength --out @n.model" + quick,
        "Predicted against actual",
        "Residuals",
        "Learning curves",
        "Input importance",
        "cement",
        "The 8-4-1 network");
    make(
        "dna",
        "train @splice.csv --target junction --test @splice.csv --out @d.model" + quick,
        "Confusion matrix",
        "ROC curves",
        "Precision and recall",
        "Calibration",
        "Importance by position",
        "Bases that point to ei");
    make(
        "markup",
        "train @markup.csv --target 3,4 --validation 0 --out @m.model" + quick,
        "Confusion matrix",
        "Residuals");
    make(
        "wide",
        "train @wide.csv --target label --out @w.model" + quick,
        "Confusion matrix",
        "Input importance");
    make(
        "automatic",
        "train @iris.csv --target 1 --effort quick --out @i.model",
        "Prediction intervals",
        "species");
    make(
        "forecast",
        "forecast @months.csv --target 2 --horizon 6 --hidden 0",
        "History and forecast",
        "Against the baselines",
        "Autocorrelation of the errors");
    make(
        "plant",
        "identify @concrete.csv --target strength --inputs age --hidden 0 --lags 1 --out @s.model",
        "The error of strength");
    make("evaluate", "evaluate @n.model @concrete.csv", "Predicted against actual");
    make("classic", "classic @ --epochs 20", "Confusion matrix", "Learning curves");
    make("trace", "trace @m.model @markup.csv", "Forward", "Backward");
    make("cycle", "dynamics cycle oscillator", "Phase portrait", "The run over time");
    make("line", "dynamics fixed-points population", "Phase line");
    make("chaos", "dynamics lyapunov lorenz --count 3 --duration 20", "The spectrum", "x");
    make("sweep", "dynamics sweep logistic r=2.8:4 --values 25", "Bifurcation diagram");
    make("basins", "dynamics basins hopfield --starts 40", "Where each start leads");
    make("pca", "dynamics pca projectile --runs 3", "Phase portrait", "Principal components");
    String replay = "The agent in its world, beside its neurons";
    make("smell", "evolve chemotaxis --evaluations 200 --out @a.model", replay, "Fitness");
    Run.ok("evolve", "double-pole", "--evaluations", 100, "--out", folder.resolve("p.model"));
    make("pole", "dynamics replay @p.model", replay);
  }

  private static void writeTables() throws IOException {
    Random random = new Random(1);
    List<String> markup = new ArrayList<>(List.of(MARKUP + ",{{title}},<u>y," + MARKUP + " kind"));
    List<String> wide =
        new ArrayList<>(List.of("label," + cells(500, i -> "a long name for input " + i)));
    for (int row = 0; row < 400; row++) {
      markup.add(cells(3, i -> random.nextFloat()) + "," + LABEL + row % 2);
      wide.add(
          "a long name for class " + row % 100 + "," + cells(500, i -> random.nextInt(99) / 10.0));
    }
    List<String> months = new ArrayList<>(List.of("month," + MARKUP));
    for (int month = 0; month < 120; month++) {
      double sales = 50 + month + 20 * Math.sin(month * Math.PI / 6) + random.nextGaussian();
      months.add(LocalDate.of(2010, 1, 1).plusMonths(month) + "," + (month == 100 ? "" : sales));
    }
    Files.write(folder.resolve("months.csv"), months);
    Files.write(folder.resolve("markup.csv"), markup);
    Files.write(folder.resolve("wide.csv"), wide);
    for (String part : List.of("train", "test")) {
      Files.write(folder.resolve(part + "-inputs.txt"), List.of("0 0", "0 1", "1 0", "1 1"));
      Files.write(folder.resolve(part + "-targets.txt"), List.of("1 0", "0 1", "0 1", "0 1"));
    }
  }

  private static String cells(int count, IntFunction<Object> cell) {
    return IntStream.range(0, count)
        .mapToObj(cell)
        .map(String::valueOf)
        .collect(Collectors.joining(","));
  }

  /** Runs a command, in which @ stands for the folder. */
  private static void make(String name, String command, String... charts) {
    Object[] args =
        Stream.of((command + " --json --report @" + name + ".html").split(" "))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
            .toArray();
    JsonObject json = Run.ok(args).json();
    REPORTS.add(new Made(name, folder.resolve(name + ".html"), json, List.of(charts)));
  }

  @Test
  void eachIsOneSmallFileThatEndsWithItsCommand() throws IOException {
    for (Made report : REPORTS) {
      assertThat(Files.size(report.page)).as(report.name).isLessThan(2_500_000);
      String html = Files.readString(report.page);
      assertThat(html.substring(0, html.indexOf("<script>")))
          .containsPattern("<pre>backprop .*" + report.name + "\\.html.*</pre>")
          .contains("default-src 'none'")
          .doesNotContain(MARKUP, "http:", "https:");
    }
  }

  @Test
  void aReportNeverReplacesAnInput() {
    Path input = folder.resolve("test-inputs.txt");
    assertThat(Run.refused("classic", folder, "--report", input)).contains("would replace");
  }

  @TestFactory
  Stream<DynamicTest> eachLooksRightInABrowser() throws Exception {
    List<Path> pages = new ArrayList<>(REPORTS.stream().map(Made::page).toList());
    String spoiled =
        Files.readString(pages.get(0))
            .replace("<main", "<img src='missing.png'><main")
            .replaceFirst("(data-chart=\"[^\"]*)&quot;wiring", "$1&quot;unknown");
    pages.add(Files.writeString(folder.resolve("spoiled.html"), spoiled));
    List<JsonObject> seen = Browser.inspect(pages, folder);
    assertThat(seen.get(REPORTS.size()).getArray("faults").toString())
        .as("what the inspection finds in a spoiled page")
        .contains("missing.png", "TypeError", "never started");
    return IntStream.range(0, REPORTS.size())
        .mapToObj(i -> dynamicTest(REPORTS.get(i).name, () -> check(REPORTS.get(i), seen.get(i))));
  }

  private static void check(Made report, JsonObject seen) {
    assertThat(seen.getArray("faults")).isEmpty();
    assertThat(seen.getArray("charts")).containsAll(report.charts);
    assertThat(seen.getArray("elements")).doesNotContain("b", "u");
    if (List.of("markup", "trace").contains(report.name)) {
      assertThat(seen.getString("text")).contains(MARKUP, LABEL, "<u>y", "{{title}}");
    }
    int compared = 0;
    for (Object each : seen.getArray("figures")) {
      JsonObject figure = (JsonObject) each;
      Object json = report.name.equals("classic") ? Map.of("test", report.json) : report.json;
      if (find(json, figure.getString("field")) instanceof Number expected) {
        assertThat(Double.parseDouble(figure.getString("value")))
            .as(figure.getString("field"))
            .isCloseTo(expected.doubleValue(), within(1e-12));
        assertRounds(expected.doubleValue(), figure.getString("shown"));
        compared++;
      } else if (!report.name.equals("classic")) { // Its JSON has the textbook's sums instead.
        assertThat(figure.getString("field")).as("a field that the JSON lacks").isEmpty();
      }
    }
    assertThat(compared).isPositive();
  }

  private static void assertRounds(double value, String shown) {
    BigDecimal number = new BigDecimal(shown.replaceAll("[,%]", ""));
    assertThat(shown.endsWith("%") ? 100 * value : value)
        .isCloseTo(number.doubleValue(), within(0.5001 * number.ulp().doubleValue()));
  }

  private static Object find(Object json, String path) {
    for (String step : path.split("\\.", -1)) {
      if (json instanceof JsonArray list) {
        json = list.get(Integer.parseInt(step));
      } else if (json instanceof Map<?, ?> map) {
        json = map.get(step);
      }
    }
    return json;
  }
}
