package dev.backprop.io.export;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Hands out names that are all different. */
final class Identifiers {
  /** MATLAB allows 63 characters, and prefixes and counters need room. */
  private static final int LONGEST = 48;

  private final Map<String, Integer> uses = new HashMap<>();

  /** The name, with a number after it if it is taken. */
  String unique(String wanted) {
    String name = wanted;
    while (uses.putIfAbsent(name, 1) != null) {
      name = wanted + "_" + uses.merge(wanted, 1, Integer::sum);
    }
    return name;
  }

  /** The user's text as lower-case ASCII words joined by underscores, starting with a letter. */
  static String of(String text, String fallback) {
    String words =
        Normalizer.normalize(text, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "_");
    words = words.substring(0, Math.min(words.length(), LONGEST)).replaceAll("^_|_$", "");
    if (words.isEmpty()) {
      return fallback;
    }
    return Character.isDigit(words.charAt(0)) ? "n" + words : words;
  }
}
