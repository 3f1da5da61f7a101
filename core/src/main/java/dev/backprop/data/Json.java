package dev.backprop.data;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import dev.backprop.util.JsonFields;
import java.util.ArrayList;
import java.util.List;

/** The form that encoders, decoders and fields take in a model file. */
final class Json {
  private Json() {}

  static JsonObject write(Encoder encoder) {
    JsonObject json = start(encoder.column(), encoder.kind());
    if (encoder instanceof NumberEncoder number) {
      JsonArray features = new JsonArray();
      for (Feature feature : number.features()) {
        features.add(write(feature));
      }
      json.put("features", features);
      json.put("fill", number.fill());
      json.put("flagsMissing", number.flagsMissing());
      putRange(json, number.min(), number.max());
    } else if (encoder instanceof CategoryEncoder category) {
      json.put("levels", new JsonArray(category.levels()));
      json.put("flagsMissing", category.flagsMissing());
    } else {
      json.put("length", encoder.rawWidth());
    }
    return json;
  }

  static Encoder encoder(JsonFields json) {
    String column = json.text("column");
    Kind kind = json.constant("kind", Kind.class);
    if (kind == Kind.DNA) {
      return new DnaEncoder(column, json.integer("length"));
    }
    boolean flags = json.flag("flagsMissing");
    if (kind == Kind.CATEGORY) {
      return new CategoryEncoder(column, json.texts("levels"), flags);
    }
    List<Feature> features = new ArrayList<>();
    for (JsonFields feature : json.objects("features")) {
      features.add(feature(feature));
    }
    return new NumberEncoder(
        column, kind, features, json.number("fill"), flags, min(json), max(json));
  }

  static JsonObject write(Decoder decoder) {
    if (decoder instanceof NumberDecoder number) {
      JsonObject json = start(number.column(), Kind.NUMBER);
      json.put("scale", write(number.scale()));
      putRange(json, number.min(), number.max());
      return json;
    }
    JsonObject json = start(decoder.column(), Kind.CATEGORY);
    json.put("labels", new JsonArray(((LabelDecoder) decoder).labels()));
    return json;
  }

  static Decoder decoder(JsonFields json) {
    String column = json.text("column");
    return json.constant("kind", Kind.class) == Kind.CATEGORY
        ? new LabelDecoder(column, json.texts("labels"))
        : new NumberDecoder(column, feature(json.object("scale")), min(json), max(json));
  }

  static JsonObject write(Schema.Field field) {
    JsonObject json = start(field.name(), field.kind());
    json.put("role", JsonFields.json(field.role()));
    return json;
  }

  static Schema.Field field(JsonFields json) {
    return new Schema.Field(
        json.text("column"),
        json.constant("kind", Kind.class),
        json.constant("role", Schema.Role.class));
  }

  private static JsonObject write(Feature feature) {
    JsonObject json = new JsonObject();
    json.put("center", feature.center());
    json.put("gain", feature.gain());
    json.put("shift", feature.shift());
    json.put("shape", JsonFields.json(feature.shape()));
    return json;
  }

  private static Feature feature(JsonFields json) {
    return new Feature(
        json.number("center"),
        json.number("gain"),
        json.number("shift"),
        json.constant("shape", Feature.Shape.class));
  }

  private static JsonObject start(String column, Kind kind) {
    JsonObject json = new JsonObject();
    json.put("column", column);
    json.put("kind", JsonFields.json(kind));
    return json;
  }

  /** JSON has no infinity, so an unknown end is left out. */
  private static void putRange(JsonObject json, double min, double max) {
    if (Double.isFinite(min)) {
      json.put("min", min);
    }
    if (Double.isFinite(max)) {
      json.put("max", max);
    }
  }

  private static double min(JsonFields json) {
    return json.has("min") ? json.number("min") : Double.NEGATIVE_INFINITY;
  }

  private static double max(JsonFields json) {
    return json.has("max") ? json.number("max") : Double.POSITIVE_INFINITY;
  }
}
