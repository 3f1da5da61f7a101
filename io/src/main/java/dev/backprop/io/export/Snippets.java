package dev.backprop.io.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The fixed code of one language, from a resource in which a line {@code @@ name} starts each. */
final class Snippets {
  private final Map<String, String> byName = new HashMap<>();

  Snippets(String language) {
    try (InputStream in = Snippets.class.getResourceAsStream(language + ".txt")) {
      String all = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
      for (String part : all.replace("\r", "").split("(?m)^@@ ", -1)) {
        int end = part.indexOf('\n');
        if (end > 0) {
          byName.put(part.substring(0, end), part.substring(end + 1).strip() + "\n");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String get(String name) {
    return Objects.requireNonNull(byName.get(name), name);
  }
}
