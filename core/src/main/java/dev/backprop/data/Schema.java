package dev.backprop.data;

import com.grack.nanojson.JsonArray;
import dev.backprop.util.BadInputException;
import dev.backprop.util.JsonFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The columns of the table that a model learned from, in their order. With it, a later file is read
 * as the same kinds and, if it has no header, matched by position.
 */
public record Schema(List<Field> fields) {
  /** What a model does with a column. */
  public enum Role {
    INPUT,
    TARGET,
    UNUSED
  }

  /** One column. A target that is decoded as labels is a category. */
  public record Field(String name, Kind kind, Role role) {}

  public Schema {
    fields = List.copyOf(fields);
  }

  /** The schema of a model that was fitted on this table. */
  public static Schema of(Table table, Encoding encoding, Decoding decoding) {
    Map<String, Field> used = new HashMap<>();
    for (Field field : of(encoding, decoding).fields) {
      used.put(field.name, field);
    }
    List<Field> fields = new ArrayList<>();
    for (Column column : table.columns()) {
      Field field = used.get(column.name());
      if (field == null) {
        field = new Field(column.name(), column.kind(), Role.UNUSED);
      } else if (field.kind == Kind.NUMBER) {
        field = new Field(field.name, column.kind(), field.role);
      }
      fields.add(field);
    }
    return new Schema(fields);
  }

  /** The schema of a model without a table: its inputs, then its targets. */
  public static Schema of(Encoding encoding, Decoding decoding) {
    List<Field> fields = new ArrayList<>();
    for (Encoder encoder : encoding.encoders()) {
      fields.add(new Field(encoder.column(), encoder.kind(), Role.INPUT));
    }
    for (Decoder decoder : decoding.decoders()) {
      Kind kind = decoder instanceof LabelDecoder ? Kind.CATEGORY : Kind.NUMBER;
      fields.add(new Field(decoder.column(), kind, Role.TARGET));
    }
    return new Schema(fields);
  }

  /**
   * What the columns of a file without a header must be, by their number: all of these, all but the
   * targets, all but the unused ones, or the inputs alone. Empty if none of those fits.
   */
  public Optional<List<Field>> byPosition(int count) {
    for (List<Field> layout :
        List.of(
            fields,
            without(fields, Role.TARGET),
            without(fields, Role.UNUSED),
            without(without(fields, Role.TARGET), Role.UNUSED))) {
      if (layout.size() == count) {
        return Optional.of(layout);
      }
    }
    return Optional.empty();
  }

  private static List<Field> without(List<Field> fields, Role role) {
    List<Field> kept = new ArrayList<>();
    for (Field field : fields) {
      if (field.role != role) {
        kept.add(field);
      }
    }
    return kept;
  }

  /** As {@link #byPosition}, but a file that does not fit is refused. */
  public List<Field> requireByPosition(int count, String source) {
    Optional<List<Field>> layout = byPosition(count);
    if (layout.isEmpty()) {
      throw new BadInputException(
          ("%s has %s columns and no header, but the model was trained on %s columns, or %s without"
                  + " the targets; give the same columns in the same order, or add a header")
              .formatted(source, count, fields.size(), without(fields, Role.TARGET).size()));
    }
    return layout.get();
  }

  /** The table itself if its columns have names, and else with these names, by position. */
  public Table align(Table table) {
    Table.Origin origin = table.origin();
    if (origin.named()) {
      return table;
    }
    List<Field> layout = requireByPosition(table.columns().size(), origin.source());
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < layout.size(); i++) {
      columns.add(table.columns().get(i).renamed(layout.get(i).name));
    }
    return Table.of(columns, new Table.Origin(origin.source(), true, List.of(), origin.notes()));
  }

  public JsonArray toJson() {
    JsonArray json = new JsonArray();
    for (Field field : fields) {
      json.add(Json.write(field));
    }
    return json;
  }

  /** Reads what {@link #toJson} wrote, and refuses anything else. */
  public static Schema fromJson(JsonArray json) {
    List<Field> fields = new ArrayList<>();
    for (JsonFields element : JsonFields.each(json, "columns")) {
      fields.add(Json.field(element));
    }
    return new Schema(fields);
  }
}
