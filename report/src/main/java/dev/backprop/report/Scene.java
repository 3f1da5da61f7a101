package dev.backprop.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A plane with moving shapes, played beside a plot over the same steps. Each coordinate is an array
 * with a value for each step, or with one value if it stands still.
 */
final class Scene implements Chart {
  private final List<Map<String, Object>> shapes = new ArrayList<>();
  private final Map<String, Object> spec;

  /** Starts an empty scene, which shows at least the axes' ranges, at one scale on both. */
  Scene(Axis x, Axis y, double[] steps, Plot beside) {
    spec =
        Map.of(
            "kind",
            "replay",
            "x",
            x.spec(),
            "y",
            y.spec(),
            "steps",
            steps,
            "shapes",
            shapes,
            "beside",
            beside.spec());
  }

  /** A straight line, whose width is in pixels. */
  Scene rod(String name, Ink ink, int width, double[] x, double[] y, double[] x2, double[] y2) {
    return add("rod", name, ink, Map.of("width", width, "x", x, "y", y, "x2", x2, "y2", y2));
  }

  /** A circle, whose radius is in the plane's units. */
  Scene disc(String name, Ink ink, double opacity, double radius, double[] x, double[] y) {
    return add("disc", name, ink, Map.of("opacity", opacity, "radius", radius, "x", x, "y", y));
  }

  /** The way that a point has come. */
  Scene trail(String name, Ink ink, double[] x, double[] y) {
    return add("trail", name, ink, Map.of("x", x, "y", y));
  }

  private Scene add(String type, String name, Ink ink, Map<String, Object> geometry) {
    Map<String, Object> shape = new HashMap<>(geometry);
    shape.putAll(Map.of("type", type, "name", name, "ink", ink.css()));
    shapes.add(shape);
    return this;
  }

  @Override
  public Map<String, Object> spec() {
    return spec;
  }
}
