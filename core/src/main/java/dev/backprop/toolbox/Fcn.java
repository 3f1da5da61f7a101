package dev.backprop.toolbox;

import dev.backprop.util.BadInputException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A toolbox function with its parameters, such as a net's {@code trainFcn} with its {@code
 * trainParam}. It is immutable. A parameter is a {@link Matrix} or a {@link String}.
 */
public final class Fcn {
  /** No function: MATLAB's {@code ''}. */
  public static final Fcn NONE = new Fcn("", Map.of());

  private final String name;
  private final Map<String, Object> params;

  Fcn(String name, Map<String, Object> params) {
    this.name = name;
    this.params = Collections.unmodifiableMap(params);
  }

  /** A function with MATLAB's default parameters. One that is not known here has none. */
  public static Fcn named(String name) {
    return Defaults.of(name.toLowerCase(Locale.ROOT));
  }

  public String name() {
    return name;
  }

  /** The parameters, in MATLAB's order. */
  public Map<String, Object> params() {
    return params;
  }

  public boolean has(String param) {
    return params.containsKey(param);
  }

  public Fcn with(String param, double value) {
    return put(param, Matrix.row(value));
  }

  public Fcn with(String param, Matrix value) {
    return put(param, value);
  }

  public Fcn with(String param, String value) {
    return put(param, value);
  }

  private Fcn put(String param, Object value) {
    Map<String, Object> changed = new LinkedHashMap<>(params);
    changed.put(param, value);
    return new Fcn(name, changed);
  }

  public double number(String param) {
    if (params.get(param) instanceof Matrix matrix && matrix.count() == 1) {
      return matrix.get(0);
    }
    throw mustBe(param, "a number");
  }

  public Matrix matrix(String param) {
    if (params.get(param) instanceof Matrix matrix) {
      return matrix;
    }
    throw mustBe(param, "numbers");
  }

  public String text(String param) {
    if (params.get(param) instanceof String text) {
      return text;
    }
    throw mustBe(param, "text");
  }

  /** A parameter that lists positions from 1 to {@code count}, as indices from 0. */
  int[] indices(String param, int count) {
    Matrix positions = matrix(param);
    int[] indices = new int[positions.count()];
    for (int i = 0; i < indices.length; i++) {
      double position = positions.get(i);
      if (!(position >= 1 && position <= count && position == Math.rint(position))) {
        throw new BadInputException(
            "%s of %s must be whole numbers from 1 to %s, but holds %s"
                .formatted(param, name, count, position));
      }
      indices[i] = (int) position - 1;
    }
    return indices;
  }

  private BadInputException mustBe(String param, String kind) {
    return new BadInputException(
        "%s of %s must be %s, but was %s"
            .formatted(param, name, kind, params.getOrDefault(param, "missing")));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fcn fcn && name.equals(fcn.name) && params.equals(fcn.params);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + params.hashCode();
  }

  @Override
  public String toString() {
    return name + params;
  }
}
