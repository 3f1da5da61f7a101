package dev.backprop.io.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/**
 * The user's text as a literal of each language. A literal is one line of visible characters that
 * ends with its delimiter, so it is as safe in a line comment as it is in code.
 */
final class Quoting {
  private Quoting() {}

  /** Python's form, which also serves wherever text is only shown. */
  static String python(String text) {
    return quoted(text, Quoting::isVisible, Quoting::universal);
  }

  /** ASCII alone, since javac's default encoding varies. */
  static String java(String text) {
    return quoted(
        text,
        Quoting::isVisibleAscii,
        c -> {
          StringBuilder units = new StringBuilder();
          for (char unit : Character.toChars(c)) {
            units.append((c < 0x80 ? "\\%03o" : "\\u%04x").formatted((int) unit));
          }
          return units.toString();
        });
  }

  /** UTF-8, and never two question marks in a row, which could start a trigraph. */
  static String c(String text) {
    IntFunction<String> octal =
        c -> {
          StringBuilder bytes = new StringBuilder();
          for (byte b : Character.toString(c).getBytes(UTF_8)) {
            bytes.append("\\%03o".formatted(b & 0xFF));
          }
          return bytes.toString();
        };
    return quoted(text, Quoting::isVisible, octal).replaceAll("(?<=\\?)\\?", "\\\\?");
  }

  /** A character array. MATLAB has no escapes, so what is not visible is given by its bytes. */
  static String matlab(String text) {
    List<String> parts = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if (isVisible(c)) {
        run.append(c == '\'' ? "''" : Character.toString(c));
        continue;
      }
      if (!run.isEmpty()) {
        parts.add("'" + run + "'");
        run.setLength(0);
      }
      List<String> bytes = new ArrayList<>();
      for (byte b : Character.toString(c).getBytes(UTF_8)) {
        bytes.add(Integer.toString(b & 0xFF));
      }
      parts.add(
          c < 0x80
              ? "char(" + c + ")"
              : "native2unicode(uint8([" + String.join(" ", bytes) + "]), 'UTF-8')");
    }
    if (!run.isEmpty() || parts.isEmpty()) {
      parts.add("'" + run + "'");
    }
    return parts.size() == 1 ? parts.get(0) : "[" + String.join(", ", parts) + "]";
  }

  /** Typewriter text. What plain LaTeX has no glyph for is shown as its code. */
  static String latex(String text) {
    StringBuilder out = new StringBuilder("\\texttt{");
    for (char c : quoted(text, Quoting::isVisibleAscii, Quoting::universal).toCharArray()) {
      boolean plain = Character.isLetterOrDigit(c) || " .,:;()[]=+-*/".indexOf(c) >= 0;
      out.append(plain ? String.valueOf(c) : "\\symbol{" + (int) c + "}");
    }
    return out.append('}').toString();
  }

  /** A workbook's string, in which _x000A_ is a character's code (ECMA-376, ST_Xstring). */
  static String xlsx(String text) {
    StringBuilder out = new StringBuilder();
    for (char c : text.replaceAll("_(?=x\\p{XDigit}{4}_)", "_x005F_").toCharArray()) {
      boolean allowed = (c >= ' ' && c < 0xFFFE) || c == '\n' || c == '\t';
      out.append(allowed ? String.valueOf(c) : "_x%04X_".formatted((int) c));
    }
    return out.toString();
  }

  private static String universal(int c) {
    return (c <= 0xFFFF ? "\\u%04x" : "\\U%08x").formatted(c);
  }

  private static String quoted(String text, IntPredicate plain, IntFunction<String> escape) {
    StringBuilder out = new StringBuilder("\"");
    for (int c : text.codePoints().toArray()) {
      out.append(
          switch (c) {
            case '"' -> "\\\"";
            case '\\' -> "\\\\";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> plain.test(c) ? Character.toString(c) : escape.apply(c);
          });
    }
    return out.append('"').toString();
  }

  private static boolean isVisibleAscii(int c) {
    return c >= ' ' && c <= '~';
  }

  private static boolean isVisible(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR,
          Character.PRIVATE_USE,
          Character.SURROGATE,
          Character.UNASSIGNED ->
          false;
      default -> true;
    };
  }
}
