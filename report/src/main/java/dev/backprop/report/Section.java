package dev.backprop.report;

import com.grack.nanojson.JsonWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A heading of a {@link Page} and the cards under it. A caption says how to read its card. */
final class Section {
  private final String heading;
  private final List<Map<String, Object>> cards = new ArrayList<>();
  private final List<Map<String, Object>> small = new ArrayList<>();
  private Map<String, String> facts = Map.of();
  private String lead = "";

  Section(String heading) {
    this.heading = heading;
  }

  /** Sets the text under the heading. */
  Section lead(String text) {
    lead = text;
    return this;
  }

  /** Sets the settings that are folded away under the cards. */
  Section facts(Map<String, String> facts) {
    this.facts = facts;
    return this;
  }

  /** A chart of half the page's width. */
  Section add(String title, String caption, Chart chart) {
    cards.add(card("half", title, caption, chart));
    return this;
  }

  Section addWide(String title, String caption, Chart chart) {
    cards.add(card("wide", title, caption, chart));
    return this;
  }

  /** One of several small charts of one kind, which the lead explains. */
  Section addSmall(String title, Chart chart) {
    small.add(card("small", title, "", chart));
    return this;
  }

  Section add(String title, String caption, Sheet table) {
    if (!table.isEmpty()) {
      cards.add(Map.of("size", "half", "title", title, "caption", caption, "table", table.view()));
    }
    return this;
  }

  /** A step of a calculation: its formulas, and the numbers that they give. */
  Section addStep(String title, String caption, List<String> formulas, Sheet table) {
    cards.add(
        Map.of(
            "size", "step",
            "title", title,
            "caption", caption,
            "formulas", formulas,
            "table", table.view()));
    return this;
  }

  private static Map<String, Object> card(String size, String title, String caption, Chart chart) {
    return Map.of(
        "size",
        size,
        "title",
        title,
        "caption",
        (caption + " " + chart.omitted()).strip(),
        "chart",
        JsonWriter.string(chart.spec()));
  }

  boolean isEmpty() {
    return cards.isEmpty() && small.isEmpty();
  }

  Map<String, Object> view() {
    return Map.of(
        "heading",
        heading,
        "lead",
        lead,
        "settings",
        facts.isEmpty() ? false : Map.of("facts", facts.entrySet()),
        "groups",
        List.of(
            Map.of("layout", "cards", "cards", cards),
            Map.of("layout", "multiples", "cards", small)));
  }
}
