package dev.backprop.data;

import static dev.backprop.kernel.Precision.FLOAT32;
import static dev.backprop.kernel.Precision.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import com.sun.management.ThreadMXBean;
import dev.backprop.kernel.Rows;
import dev.backprop.util.BadInputException;
import java.lang.management.ManagementFactory;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EncodingTest {
  private static final int ROWS = 700;
  private final Random random = new Random(1);
  private final Table table =
      Table.of(
          column("x", row -> "" + 1e3 * random.nextGaussian()),
          column("gaps", row -> row % 7 == 0 ? "NA" : "" + random.nextInt(50)),
          column("colour", row -> List.of("red", "green", "", "=\"b\"").get(row % 4)),
          column("ok", row -> row % 3 == 0 ? "Yes" : "no"),
          column("day", row -> LocalDate.of(2020, 1, 1).plusDays(row).toString()),
          column("at", row -> row % 24 + ":30"),
          column("dna", row -> "ACGTACGT" + "ACGTN".charAt(row % 5)));

  private static Column column(String name, IntFunction<String> cell) {
    return Column.parse(name, IntStream.range(0, ROWS).mapToObj(cell).toArray(String[]::new));
  }

  private Encoding fit(Scaling scaling) {
    return Encoding.fit(table, table.names(), Splits.all(ROWS), scaling);
  }

  private static JsonArray throughText(JsonArray json) throws JsonParserException {
    return JsonParser.array().from(JsonWriter.string(json));
  }

  @Test
  void aTableAMapAndARawRowEncodeAlike() {
    for (Scaling scaling : List.of(Scaling.STANDARD, Scaling.ROBUST.withBins(8))) {
      Encoding encoding = fit(scaling);
      Rows rows = encoding.encode(table, FLOAT64);
      Rows singles = encoding.encode(table, FLOAT32);
      Rows raw = encoding.toRaw(table);
      double[] inputs = new double[encoding.width()];
      for (int row = 0; row < ROWS; row += 13) {
        Map<String, Object> values = new HashMap<>();
        for (Column column : table.columns()) {
          values.put(column.name(), column.text(row));
        }
        assertThat(encoding.toRaw(values)).isEqualTo(raw.row(row));
        encoding.encode(raw.row(row), inputs);
        assertThat(inputs).isEqualTo(rows.row(row)).containsExactly(singles.row(row), within(1e-6));
      }
    }
  }

  @Test
  void encodingOneRowAllocatesNothing() {
    Encoding encoding = fit(Scaling.ROBUST.withBins(8));
    double[] raw = encoding.toRaw(table).row(5);
    double[] inputs = new double[encoding.width()];
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    encoding.encode(raw, inputs);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 10_000; i++) {
      encoding.encode(raw, inputs);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
  }

  @Test
  void jsonRoundTripsExactly() throws JsonParserException {
    Encoding encoding = fit(Scaling.ROBUST.withBins(8));
    Decoding decoding =
        Decoding.fit(table, List.of("x", "colour", "ok"), Splits.all(ROWS), Scaling.MIN_MAX);
    Schema schema = Schema.of(table, encoding, decoding);
    assertThat(Encoding.fromJson(throughText(encoding.toJson()))).isEqualTo(encoding);
    assertThat(Decoding.fromJson(throughText(decoding.toJson()))).isEqualTo(decoding);
    assertThat(Schema.fromJson(throughText(schema.toJson()))).isEqualTo(schema);
    Encoding imported = Encoding.of(List.of(NumberEncoder.of("x", Feature.linear(-0.0, 2, -1))));
    assertThat(Encoding.fromJson(throughText(imported.toJson()))).isEqualTo(imported);
  }

  @Test
  void damagedJsonIsRefused() {
    Encoding encoding = fit(Scaling.STANDARD);
    for (int i = 0; i < encoding.encoders().size(); i++) {
      for (String key : encoding.toJson().getObject(i).keySet()) {
        JsonArray json = encoding.toJson();
        json.getObject(i).put(key, new JsonArray(List.of(1)));
        assertThatThrownBy(() -> Encoding.fromJson(json)).isInstanceOf(BadInputException.class);
      }
    }
  }

  @Test
  void scalingsFollowTheirFormulas() {
    Summary summary = Summary.of(Column.numbers("x", 1, 2, 3, 4, 100), Splits.all(5));
    assertThat(Scaling.MIN_MAX.fit(summary)).isEqualTo(Feature.linear(1, 2.0 / 99, -1));
    assertThat(Scaling.STANDARD.fit(summary).apply(100))
        .isCloseTo(78 / Math.sqrt(1522), within(1e-12));
    // The median is 3 and the quartiles are 2 and 4, so 11 scales to 4, and 4 / sqrt(1 + 16 / 9) =
    // 2.4.
    assertThat(Scaling.ROBUST.fit(summary).apply(11)).isCloseTo(2.4, within(1e-12));
    assertThat(Scaling.ROBUST.fit(summary).apply(-1e300)).isEqualTo(-3);
    double[] inputs = new double[5];
    Encoder.fit(summary, Scaling.NONE.withBins(4)).encode(new double[] {2.75}, 0, inputs, 0);
    assertThat(inputs).containsExactly(2.75, 1, 0.5, -1, -1);
  }

  @Test
  void datesGetTheCyclesThatTheyGoRound() {
    assertThat(fit(Scaling.STANDARD).encoders().get(4).inputNames())
        .containsExactly(
            "day", "day year sine", "day year cosine", "day week sine", "day week cosine");
  }

  @Test
  void onlyTheCommonestOfManyLabelsGetInputs() {
    Column many = column("c", row -> row < 20 ? "common" + row % 2 : "rare" + row);
    assertThat(Encoder.fit(Summary.of(many, Splits.all(ROWS)), Scaling.NONE).inputNames())
        .containsExactly("c=common0", "c=common1");
  }

  @Test
  void summariesOfPartsMergeToTheSummaryOfTheWhole() {
    int[] all = Splits.all(ROWS);
    for (Column column : table.columns()) {
      Summary whole = Summary.of(column, all);
      Summary merged =
          Summary.of(column, new int[0])
              .merge(Summary.of(column, Arrays.copyOf(all, 3)))
              .merge(Summary.of(column, Arrays.copyOfRange(all, 3, ROWS)));
      assertThat(merged.describe()).isEqualTo(whole.describe());
      assertThat(merged.labels()).isEqualTo(whole.labels());
      assertThat(merged.quantiles(0.1, 0.5)).isEqualTo(whole.quantiles(0.1, 0.5));
      assertThat(merged.mean()).isCloseTo(whole.mean(), within(1e-12 * whole.deviation()));
      assertThat(merged.deviation())
          .isCloseTo(whole.deviation(), within(1e-12 * whole.deviation()));
    }
  }

  @Test
  void quantilesOfLargeAndUnequalPartsAreClose() {
    Column ramp = Column.numbers("x", IntStream.range(0, 100_000).asDoubleStream().toArray());
    Summary merged =
        Summary.of(ramp, IntStream.range(0, 90_000).toArray())
            .merge(Summary.of(ramp, IntStream.range(90_000, 100_000).toArray()));
    assertThat(merged.quantiles(0.25, 0.95))
        .containsExactly(new double[] {25_000, 95_000}, within(200.0));
  }

  @Test
  void aTableWithoutNamesMatchesByPosition() {
    Table training = Table.ofRows(List.of("y", "id", "a"), new double[] {1, 2, 3});
    int[] rows = {0};
    Schema schema =
        Schema.of(
            training,
            Encoding.fit(training, List.of("a"), rows, Scaling.NONE),
            Decoding.fit(training, List.of("y"), rows, Scaling.NONE));
    Table.Origin unnamed = new Table.Origin("new.txt", false, List.of(), List.of());
    List<Column> columns = table.columns();
    assertThat(schema.align(Table.of(columns.subList(0, 3), unnamed)).names())
        .containsExactly("y", "id", "a");
    assertThat(schema.align(Table.of(columns.subList(0, 2), unnamed)).names())
        .containsExactly("id", "a");
    assertThatThrownBy(() -> schema.align(Table.of(columns, unnamed)))
        .hasMessageContaining("7 columns and no header");
  }
}
