package dev.backprop.util;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Internal: a JSON object from a model file. A field that is absent or of another type is an error.
 */
public final class JsonFields {
  private final Map<?, ?> map;

  public JsonFields(Map<?, ?> map) {
    this.map = map;
  }

  /** The objects in a list. */
  public static List<JsonFields> each(List<?> items, String name) {
    return items.stream().map(item -> new JsonFields(as(Map.class, name, item))).toList();
  }

  public static JsonFields parse(String json) {
    try {
      return new JsonFields(JsonParser.object().from(json));
    } catch (JsonParserException | StackOverflowError e) {
      throw new BadInputException("a description is not valid JSON", e);
    }
  }

  /** A number as JSON can hold it: NaN and the infinities become text. */
  public static Object json(double value) {
    return Double.isFinite(value) ? value : Double.toString(value);
  }

  /** A constant as the file spells it. */
  public static String json(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public JsonObject toJson() {
    JsonObject json = new JsonObject();
    map.forEach((name, value) -> json.put(String.valueOf(name), value));
    return json;
  }

  public boolean has(String name) {
    return map.get(name) != null;
  }

  public List<String> names() {
    return map.keySet().stream().map(String::valueOf).toList();
  }

  public String text(String name) {
    return as(String.class, name, map.get(name));
  }

  public boolean flag(String name) {
    return as(Boolean.class, name, map.get(name));
  }

  public int integer(String name) {
    return as(Integer.class, name, map.get(name));
  }

  public double number(String name) {
    return toNumber(name, map.get(name));
  }

  public <E extends Enum<E>> E constant(String name, Class<E> type) {
    for (E constant : type.getEnumConstants()) {
      if (json(constant).equals(text(name))) {
        return constant;
      }
    }
    throw invalid(name);
  }

  public JsonFields object(String name) {
    return new JsonFields(as(Map.class, name, map.get(name)));
  }

  /** The list as it was parsed, for a reader that checks it. */
  public JsonArray array(String name) {
    return as(JsonArray.class, name, map.get(name));
  }

  /** An object whose values are all text. */
  public Map<String, String> textsByName(String name) {
    JsonFields object = object(name);
    Map<String, String> texts = new LinkedHashMap<>();
    object.names().forEach(key -> texts.put(key, object.text(key)));
    return texts;
  }

  public List<JsonFields> objects(String name) {
    return each(as(List.class, name, map.get(name)), name);
  }

  public List<String> texts(String name) {
    return list(name, item -> as(String.class, name, item));
  }

  public List<Integer> integers(String name) {
    return list(name, item -> as(Integer.class, name, item));
  }

  public double[] numbers(String name) {
    return list(name, item -> toNumber(name, item)).stream().mapToDouble(x -> x).toArray();
  }

  private <T> List<T> list(String name, Function<Object, T> convert) {
    List<?> items = as(List.class, name, map.get(name));
    return items.stream().map(convert).toList();
  }

  private static double toNumber(String name, @Nullable Object value) {
    return value instanceof String text && text.matches("NaN|-?Infinity")
        ? Double.parseDouble(text)
        : as(Number.class, name, value).doubleValue();
  }

  private static <T> T as(Class<T> type, String name, @Nullable Object value) {
    if (!type.isInstance(value)) {
      throw invalid(name);
    }
    return type.cast(value);
  }

  private static BadInputException invalid(String name) {
    return new BadInputException("its field '" + name + "' is absent or not valid");
  }
}
