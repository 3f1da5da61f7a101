package dev.backprop.util;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Internal: names as users type them, and as messages list them. */
public final class Naming {
  private Naming() {}

  /** A name without what people vary: letter case, spaces, underscores and hyphens. */
  public static String fold(String name) {
    StringBuilder folded = new StringBuilder();
    for (char c : name.toLowerCase(Locale.ROOT).toCharArray()) {
      if (c != '_' && c != '-' && !Character.isWhitespace(c)) {
        folded.append(c);
      }
    }
    return folded.toString();
  }

  /** {@code FIXED_POINT} as {@code fixed-point}. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The one of several constants that a text names. Any other text is refused with the choices. */
  public static <E extends Enum<E>> E choice(String what, String text, E[] constants) {
    List<String> words = new ArrayList<>();
    for (E constant : constants) {
      if (fold(constant.name()).equals(fold(text))) {
        return constant;
      }
      words.add(word(constant));
    }
    String last = words.remove(words.size() - 1);
    throw new BadInputException(
        "%s must be %s or %s, but was '%s'".formatted(what, String.join(", ", words), last, text));
  }

  /** The first few names, and how many there are if that is more. */
  public static String brief(List<String> names, int most) {
    return names.size() <= most
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, most)) + ", ... (" + names.size() + " in all)";
  }

  /** {@code x1, x2, ...} for the stem {@code x}. */
  public static List<String> numbered(String stem, int count) {
    List<String> names = new ArrayList<>();
    for (int number = 1; number <= count; number++) {
      names.add(stem.concat(Integer.toString(number)));
    }
    return List.copyOf(names);
  }
}
