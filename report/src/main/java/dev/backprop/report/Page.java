package dev.backprop.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.backprop.util.Figures;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What every report has: a verdict, its figures, what to be wary of, and sections of charts. All
 * text goes through the template's escaping, the charts' too, which travels in an attribute.
 */
final class Page {
  private static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";
  private static final int MAX_WARNINGS = 8;

  private final String kind;
  private final String title;
  private final List<String> verdict = new ArrayList<>();
  private final List<Map<String, Object>> figures = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Map<String, Section> sections = new LinkedHashMap<>();

  Page(String kind, String title) {
    this.kind = kind;
    this.title = title;
  }

  /** Adds a sentence to the verdict. The first is its headline. */
  Page say(String sentence) {
    verdict.add(sentence);
    return this;
  }

  /**
   * Adds a headline figure.
   *
   * @param field where the command's JSON has the value, such as {@code test.rmse}
   */
  Page figure(String field, double value, String shown, String label, String note) {
    figures.add(
        Map.of("field", field, "value", value, "shown", shown, "label", label, "note", note));
    return this;
  }

  Page warn(String sentence) {
    warnings.add(sentence);
    return this;
  }

  /** The section with this heading, which is added at the end if it is new. */
  Section section(String heading) {
    return sections.computeIfAbsent(heading, Section::new);
  }

  String html(String command) {
    List<String> wary = new ArrayList<>(warnings.stream().limit(MAX_WARNINGS).toList());
    if (warnings.size() > MAX_WARNINGS) {
      wary.add("And " + Figures.count(warnings.size() - MAX_WARNINGS) + " more.");
    }
    Map<String, Object> view = new HashMap<>();
    view.put("kind", kind);
    view.put("title", title);
    view.put("headline", verdict.get(0));
    view.put("verdict", String.join(" ", verdict.subList(1, verdict.size())));
    view.put("figures", figures);
    view.put("wary", wary.isEmpty() ? false : Map.of("warnings", wary));
    view.put(
        "sections",
        sections.values().stream().filter(s -> !s.isEmpty()).map(Section::view).toList());
    view.put("command", command);
    view.put("style", resource("report.css"));
    view.put(
        "scripts",
        List.of(ECHARTS, "parts.js", "plot.js", "charts.js", "replay.js", "report.js").stream()
            .map(Page::resource)
            .toList());
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .defaultValue("")
        .compile(resource("page.mustache"))
        .execute(view);
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
