package dev.backprop.data;

import com.grack.nanojson.JsonArray;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import dev.backprop.util.JsonFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The encoders of a model's input columns, side by side. It is immutable.
 *
 * <p>A <em>raw row</em> holds each encoder's raw numbers in turn. For a model of numbers alone it
 * is just the user's values, in the order of {@link #columns}.
 */
public final class Encoding {
  /** Tables are encoded in blocks of about this many numbers, which stay in the cache. */
  private static final int BLOCK = 1 << 15;

  /** An input beyond this would overflow float32 inside the network. */
  private static final double LARGEST_INPUT = 1e30;

  private final Encoder[] encoders;
  private final int[] rawStarts;
  private final int[] inputStarts;

  /** For an encoder that only scales: its center, gain, shift and fill. Else NaN. */
  private final double[] linear;

  private Encoding(List<? extends Encoder> list) {
    encoders = list.toArray(new Encoder[0]);
    rawStarts = new int[encoders.length + 1];
    inputStarts = new int[encoders.length + 1];
    linear = new double[4 * encoders.length];
    for (int i = 0; i < encoders.length; i++) {
      long width = (long) inputStarts[i] + encoders[i].width();
      if (width > Checks.MAX_ARRAY / 2) {
        Checks.require(false, "the columns must make under a billion inputs", width);
      }
      inputStarts[i + 1] = (int) width;
      rawStarts[i + 1] = rawStarts[i] + encoders[i].rawWidth();
      linear[4 * i] = Double.NaN;
      if (encoders[i] instanceof NumberEncoder number
          && number.width() == 1
          && !number.flagsMissing()
          && number.features().get(0).shape() == Feature.Shape.LINEAR) {
        Feature feature = number.features().get(0);
        linear[4 * i] = feature.center();
        linear[4 * i + 1] = feature.gain();
        linear[4 * i + 2] = feature.shift();
        linear[4 * i + 3] = number.fill();
      }
    }
  }

  public static Encoding of(List<? extends Encoder> encoders) {
    return new Encoding(encoders);
  }

  /** Fits an encoder to each of the named columns, looking at the given rows only. */
  public static Encoding fit(Table table, List<String> columns, int[] rows, Scaling scaling) {
    List<Encoder> encoders = new ArrayList<>();
    for (String name : columns) {
      encoders.add(Encoder.fit(Summary.of(table.column(name).requireSettled(), rows), scaling));
    }
    return of(encoders);
  }

  public List<Encoder> encoders() {
    return List.of(encoders);
  }

  int encoderCount() {
    return encoders.length;
  }

  Encoder encoder(int index) {
    return encoders[index];
  }

  /** The names of the columns that it reads. */
  public List<String> columns() {
    List<String> names = new ArrayList<>();
    for (Encoder encoder : encoders) {
      names.add(encoder.column());
    }
    return names;
  }

  /** A name for each of the network's inputs. */
  public List<String> inputNames() {
    List<String> names = new ArrayList<>();
    for (Encoder encoder : encoders) {
      names.addAll(encoder.inputNames());
    }
    return names;
  }

  /** The number of the network's inputs. */
  public int width() {
    return inputStarts[encoders.length];
  }

  /** The length of a raw row. */
  public int rawWidth() {
    return rawStarts[encoders.length];
  }

  /** The first input of the encoder with this index. */
  public int inputStart(int encoder) {
    return inputStarts[encoder];
  }

  /** Where in a raw row the numbers of the encoder with this index start. */
  public int rawStart(int encoder) {
    return rawStarts[encoder];
  }

  /** The inputs for every row. Columns match by name, and an absent one is refused. */
  public Rows encode(Table table, Precision precision) {
    RawColumn[] columns = new RawColumn[encoders.length];
    int widest = 1;
    for (int e = 0; e < encoders.length; e++) {
      columns[e] = new RawColumn(encoders[e], table);
      widest = Math.max(widest, Math.max(encoders[e].width(), encoders[e].rawWidth()));
    }
    Rows rows = Rows.zeros(precision, table.rowCount(), width());
    int block = Math.max(1, Math.min(rows.count(), BLOCK / Math.max(widest, width() / 4)));
    double[] raw = new double[block * widest];
    double[] inputs = new double[widest];
    for (int from = 0; from < rows.count(); from += block) {
      int count = Math.min(block, rows.count() - from);
      for (int e = 0; e < encoders.length; e++) {
        columns[e].read(from, count, raw);
        encodeBlock(e, raw, from, count, inputs, rows);
      }
    }
    return rows;
  }

  private void encodeBlock(int e, double[] raw, int from, int count, double[] inputs, Rows rows) {
    int start = inputStarts[e];
    if (!Double.isNaN(linear[4 * e])) {
      for (int i = 0; i < count; i++) {
        rows.set(from + i, start, checked(scale(e, raw[i]), e, from + i));
      }
      return;
    }
    int width = inputStarts[e + 1] - start;
    int rawWidth = rawStarts[e + 1] - rawStarts[e];
    for (int i = 0; i < count; i++) {
      encoders[e].encode(raw, i * rawWidth, inputs, 0);
      for (int j = 0; j < width; j++) {
        rows.set(from + i, start + j, checked(inputs[j], e, from + i));
      }
    }
  }

  private double scale(int e, double x) {
    double value = Double.isFinite(x) ? x : linear[4 * e + 3];
    return (value - linear[4 * e]) * linear[4 * e + 1] + linear[4 * e + 2];
  }

  private double checked(double input, int e, int row) {
    if (!(Math.abs(input) <= LARGEST_INPUT)) {
      throw tooLarge(e, row);
    }
    return input;
  }

  private BadInputException tooLarge(int e, int row) {
    return new BadInputException(
        "%scolumn %s: the value is too large to compute with; correct it or leave it empty"
            .formatted(
                row < 0 ? "" : "row " + (row + 1) + ", ", Words.quote(encoders[e].column())));
  }

  /** Writes the inputs of one raw row. Allocates nothing. */
  public void encode(double[] raw, double[] inputs) {
    if (raw.length != rawWidth()) {
      Checks.require(false, "a case must hold " + rawWidth() + " numbers", raw.length);
    }
    for (int e = 0; e < encoders.length; e++) {
      if (Double.isNaN(linear[4 * e])) {
        encoders[e].encode(raw, rawStarts[e], inputs, inputStarts[e]);
        for (int i = inputStarts[e]; i < inputStarts[e + 1]; i++) {
          checked(inputs[i], e, -1);
        }
      } else {
        inputs[inputStarts[e]] = checked(scale(e, raw[rawStarts[e]]), e, -1);
      }
    }
  }

  /** The raw row of one case. Every column needs a key; null or NaN says that it is missing. */
  public double[] toRaw(Map<String, ? extends @Nullable Object> values) {
    double[] raw = new double[rawWidth()];
    Map<String, String> keys = new HashMap<>();
    for (int e = 0; e < encoders.length; e++) {
      String name = encoders[e].column();
      if (!values.containsKey(name) && keys.isEmpty()) {
        for (String key : values.keySet()) {
          keys.put(Words.fold(key), key);
        }
      }
      String key = values.containsKey(name) ? name : keys.get(Words.fold(name));
      if (key == null) {
        throw new BadInputException(
            "there is no value for " + Words.quote(name) + "; give NaN if it is missing");
      }
      encoders[e].toRaw(values.get(key), raw, rawStarts[e]);
    }
    return raw;
  }

  /** The raw row of every row of a table. */
  public Rows toRaw(Table table) {
    Rows rows = Rows.zeros(Precision.FLOAT64, table.rowCount(), rawWidth());
    for (int e = 0; e < encoders.length; e++) {
      RawColumn column = new RawColumn(encoders[e], table);
      double[] raw = new double[encoders[e].rawWidth()];
      for (int row = 0; row < rows.count(); row++) {
        column.read(row, 1, raw);
        for (int i = 0; i < raw.length; i++) {
          rows.set(row, rawStarts[e] + i, raw[i]);
        }
      }
    }
    return rows;
  }

  /** The first encoder whose value in a raw row is unlike any in training, or -1 if none is. */
  public int firstOutside(double[] raw) {
    for (int e = 0; e < encoders.length; e++) {
      if (encoders[e].isOutside(raw, rawStarts[e])) {
        return e;
      }
    }
    return -1;
  }

  /** {@link #firstOutside(double[])} for every row of a table. */
  public int[] firstOutside(Table table) {
    int[] first = new int[table.rowCount()];
    Arrays.fill(first, -1);
    for (int e = encoders.length - 1; e >= 0; e--) {
      RawColumn column = new RawColumn(encoders[e], table);
      int rawWidth = encoders[e].rawWidth();
      int block = Math.max(1, Math.min(first.length, 1024 / rawWidth));
      double[] raw = new double[block * rawWidth];
      for (int from = 0; from < first.length; from += block) {
        int count = Math.min(block, first.length - from);
        column.read(from, count, raw);
        for (int i = 0; i < count; i++) {
          first[from + i] = encoders[e].isOutside(raw, i * rawWidth) ? e : first[from + i];
        }
      }
    }
    return first;
  }

  public JsonArray toJson() {
    JsonArray json = new JsonArray();
    for (Encoder encoder : encoders) {
      json.add(Json.write(encoder));
    }
    return json;
  }

  /** Reads what {@link #toJson} wrote, and refuses anything else. */
  public static Encoding fromJson(JsonArray json) {
    List<Encoder> encoders = new ArrayList<>();
    for (JsonFields element : JsonFields.each(json, "encoders")) {
      encoders.add(Json.encoder(element));
    }
    return of(encoders);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Encoding that && Arrays.equals(encoders, that.encoders);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(encoders);
  }
}
