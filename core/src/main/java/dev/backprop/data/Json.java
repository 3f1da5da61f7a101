package dev.backprop.data;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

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

  static Encoder encoder(@Nullable Object element) {
    JsonObject json = as(JsonObject.class, element, "encoder");
    String column = text(json, "column");
    Kind kind = constant(Kind.values(), json, "kind");
    if (kind == Kind.DNA) {
      return new DnaEncoder(column, (int) number(json, "length"));
    }
    boolean flags = as(Boolean.class, json.get("flagsMissing"), "flagsMissing");
    if (kind == Kind.CATEGORY) {
      return new CategoryEncoder(column, texts(json, "levels"), flags);
    }
    List<Feature> features = new ArrayList<>();
    for (Object feature : as(JsonArray.class, json.get("features"), "features")) {
      features.add(feature(feature));
    }
    return new NumberEncoder(
        column, kind, features, number(json, "fill"), flags, min(json), max(json));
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

  static Decoder decoder(@Nullable Object element) {
    JsonObject json = as(JsonObject.class, element, "decoder");
    String column = text(json, "column");
    return constant(Kind.values(), json, "kind") == Kind.CATEGORY
        ? new LabelDecoder(column, texts(json, "labels"))
        : new NumberDecoder(column, feature(json.get("scale")), min(json), max(json));
  }

  static JsonObject write(Schema.Field field) {
    JsonObject json = start(field.name(), field.kind());
    json.put("role", name(field.role()));
    return json;
  }

  static Schema.Field field(@Nullable Object element) {
    JsonObject json = as(JsonObject.class, element, "column");
    return new Schema.Field(
        text(json, "column"),
        constant(Kind.values(), json, "kind"),
        constant(Schema.Role.values(), json, "role"));
  }

  static JsonArray array(@Nullable JsonArray json) {
    return as(JsonArray.class, json, "list of columns");
  }

  private static JsonObject write(Feature feature) {
    JsonObject json = new JsonObject();
    json.put("center", feature.center());
    json.put("gain", feature.gain());
    json.put("shift", feature.shift());
    json.put("shape", name(feature.shape()));
    return json;
  }

  private static Feature feature(@Nullable Object element) {
    JsonObject json = as(JsonObject.class, element, "feature");
    return new Feature(
        number(json, "center"),
        number(json, "gain"),
        number(json, "shift"),
        constant(Feature.Shape.values(), json, "shape"));
  }

  private static JsonObject start(String column, Kind kind) {
    JsonObject json = new JsonObject();
    json.put("column", column);
    json.put("kind", name(kind));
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

  private static double min(JsonObject json) {
    return json.has("min") ? number(json, "min") : Double.NEGATIVE_INFINITY;
  }

  private static double max(JsonObject json) {
    return json.has("max") ? number(json, "max") : Double.POSITIVE_INFINITY;
  }

  private static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static <E extends Enum<E>> E constant(E[] constants, JsonObject json, String key) {
    for (E constant : constants) {
      if (name(constant).equals(text(json, key))) {
        return constant;
      }
    }
    throw damaged(key);
  }

  private static double number(JsonObject json, String key) {
    return as(Number.class, json.get(key), key).doubleValue();
  }

  private static String text(JsonObject json, String key) {
    return as(CharSequence.class, json.get(key), key).toString();
  }

  private static List<String> texts(JsonObject json, String key) {
    List<String> texts = new ArrayList<>();
    for (Object element : as(JsonArray.class, json.get(key), key)) {
      texts.add(as(CharSequence.class, element, key).toString());
    }
    return texts;
  }

  private static <T> T as(Class<T> type, @Nullable Object value, String what) {
    if (!type.isInstance(value)) {
      throw damaged(what);
    }
    return type.cast(value);
  }

  private static BadInputException damaged(String what) {
    return new BadInputException("the description of the columns has no valid " + what);
  }
}
