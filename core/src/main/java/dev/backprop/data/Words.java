package dev.backprop.data;

import dev.backprop.util.Naming;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Internal: the text of cells and names. */
public final class Words {
  private static final Set<String> MISSING =
      Set.of("", "na", "n/a", "nan", "null", "?", "#n/a", "#nv", "#n/b", "#n/d", "<na>", "\\n");

  /** These may be labels, so they are missing only among numbers and dates. */
  private static final Set<String> NO_NUMBER =
      Set.of(
          "none", "nil", "missing", "unknown", "nat", "-nan", "n.a.", "n.a", "-", "--", "---", ".",
          "..", "–", "—", "n.d.", "n/d", "nd");

  private static final int LONGEST_QUOTE = 40;

  private Words() {}

  /** The text without surrounding space of any sort, and with accents in their composed form. */
  public static String clean(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        String spaced = text.replace('\u00a0', ' ').replace('\u202f', ' ').replace("\ufeff", "");
        return Normalizer.normalize(spaced, Normalizer.Form.NFC).strip();
      }
    }
    return text.strip();
  }

  /** A column's name without what people vary: letter case, spaces, underscores and hyphens. */
  public static String fold(String name) {
    return Naming.fold(narrow(name));
  }

  /** Full-width digits, letters and signs as their ASCII forms. */
  static String narrow(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).replace('\u2212', '-');
      }
    }
    return text;
  }

  /** The words, in lower case and in order, that {@link #isMissing} accepts. */
  public static List<String> missingWords() {
    return MISSING.stream().sorted().toList();
  }

  /** Whether clean text means a missing value in a column of any kind. */
  public static boolean isMissing(String text) {
    return text.length() <= 4 && MISSING.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Whether clean text means a missing value among numbers or dates. */
  public static boolean isMissingNumber(String text) {
    return isMissing(text)
        || isSpreadsheetError(text)
        || (text.length() <= 7 && NO_NUMBER.contains(text.toLowerCase(Locale.ROOT)));
  }

  /** Such as #DIV/0!, #NAME? or #WERT!: the word is in the spreadsheet's language. */
  private static boolean isSpreadsheetError(String text) {
    return text.startsWith("#")
        && text.length() <= 16
        && (text.endsWith("!") || text.endsWith("?"));
  }

  /** 1 for a word that means true, 0 for one that means false, and NaN for any other. */
  public static double truth(String text) {
    return switch (text.length() > 10 ? "" : text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "t", "y" -> 1;
      case "false", "no", "f", "n" -> 0;
      // A spreadsheet saves its truth values in its own language.
      case "wahr", "vrai", "vero", "verdadero", "verdadeiro", "waar" -> 1;
      case "falsch", "faux", "falso", "onwaar" -> 0;
      default -> Double.NaN;
    };
  }

  /** The user's text as a message shows it: quoted, short, and on one line. */
  public static String quote(String text) {
    return "'" + printable(text) + "'";
  }

  static String printable(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < Math.min(text.length(), LONGEST_QUOTE); i++) {
      shown.append(Character.isISOControl(text.charAt(i)) ? ' ' : text.charAt(i));
    }
    return shown.append(text.length() > LONGEST_QUOTE ? "..." : "").toString();
  }
}
