package dev.backprop.report;

import dev.backprop.util.Figures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Named amounts as level bars, from the top down. Only the first few are drawn. */
final class Bars implements Chart {
  static final int MAX = 20;

  private final String title;
  private final List<Map<String, Object>> bars = new ArrayList<>();
  private int offered;

  /** Starts a chart whose axis has this title. */
  Bars(String title) {
    this.title = title;
  }

  Bars add(String name, double value, Ink ink) {
    return add(name, value, Prose.number(value), ink);
  }

  Bars add(String name, double value, String shown, Ink ink) {
    if (offered++ < MAX) {
      bars.add(Map.of("name", name, "value", value, "shown", shown, "ink", ink.css()));
    }
    return this;
  }

  @Override
  public Map<String, Object> spec() {
    return Map.of("kind", "bars", "x", Axis.of(title).spec(), "bars", bars);
  }

  @Override
  public String omitted() {
    return offered <= MAX
        ? ""
        : "The first " + MAX + " of " + Figures.count(offered) + " are drawn.";
  }
}
