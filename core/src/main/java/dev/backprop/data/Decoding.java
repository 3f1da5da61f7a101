package dev.backprop.data;

import com.grack.nanojson.JsonArray;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.util.JsonFields;
import java.util.ArrayList;
import java.util.List;

/** The decoders of a model's target columns, side by side. */
public record Decoding(List<Decoder> decoders) {
  public Decoding {
    decoders = List.copyOf(decoders);
  }

  public static Decoding of(List<? extends Decoder> decoders) {
    return new Decoding(List.copyOf(decoders));
  }

  /**
   * Fits a decoder to each of the named columns, looking at the given rows only. Categories and
   * booleans are decoded as labels. For numbers that are labels, see {@link Table#withKind}.
   */
  public static Decoding fit(Table table, List<String> columns, int[] rows, Scaling scaling) {
    List<Decoder> decoders = new ArrayList<>();
    for (String name : columns) {
      Column column = table.column(name);
      boolean labels = column.kind() == Kind.BOOLEAN || !column.kind().isNumeric();
      decoders.add(
          labels ? LabelDecoder.fit(column, rows) : NumberDecoder.fit(column, rows, scaling));
    }
    return new Decoding(decoders);
  }

  /** The names of the target columns. */
  public List<String> columns() {
    List<String> names = new ArrayList<>();
    for (Decoder decoder : decoders) {
      names.add(decoder.column());
    }
    return names;
  }

  /** A name for each of the network's outputs, such as {@code price} or {@code island=Dream}. */
  public List<String> outputNames() {
    List<String> names = new ArrayList<>();
    for (Decoder decoder : decoders) {
      if (decoder instanceof LabelDecoder classes) {
        classes.labels().forEach(label -> names.add(classes.column() + "=" + label));
      } else {
        names.add(decoder.column());
      }
    }
    return List.copyOf(names);
  }

  /** The number of the network's outputs. */
  public int width() {
    return outputStart(decoders.size());
  }

  /** The first output of the decoder with this index. */
  public int outputStart(int decoder) {
    int start = 0;
    for (int i = 0; i < decoder; i++) {
      start += decoders.get(i).width();
    }
    return start;
  }

  /** The network's targets for every row: scaled, or one-hot; NaN where missing or unseen. */
  public Rows encode(Table table, Precision precision) {
    Rows rows = Rows.zeros(precision, table.rowCount(), width());
    int start = 0;
    for (Decoder decoder : decoders) {
      if (decoder instanceof NumberDecoder number) {
        Column column = table.column(number.column());
        for (int row = 0; row < rows.count(); row++) {
          rows.set(row, start, number.encode(column.number(row)));
        }
      } else {
        int[] classes = ((LabelDecoder) decoder).classes(table);
        for (int row = 0; row < classes.length; row++) {
          for (int i = 0; i < decoder.width(); i++) {
            rows.set(row, start + i, classes[row] < 0 ? Double.NaN : classes[row] == i ? 1 : 0);
          }
        }
      }
      start += decoder.width();
    }
    return rows;
  }

  public JsonArray toJson() {
    JsonArray json = new JsonArray();
    for (Decoder decoder : decoders) {
      json.add(Json.write(decoder));
    }
    return json;
  }

  /** Reads what {@link #toJson} wrote, and refuses anything else. */
  public static Decoding fromJson(JsonArray json) {
    List<Decoder> decoders = new ArrayList<>();
    for (JsonFields element : JsonFields.each(json, "decoders")) {
      decoders.add(Json.decoder(element));
    }
    return new Decoding(decoders);
  }
}
