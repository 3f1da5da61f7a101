package dev.backprop.data;

import dev.backprop.data.Spelling.DateOrder;
import dev.backprop.data.Spelling.Decimal;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides what a column of text holds, from its distinct texts, and converts it. */
final class Recognizer {
  /** Up to this share of cells may fail to be of a kind, and the column still look like it. */
  private static final double STRAYS = 0.05;

  /** With no more distinct values than this, numbers among words are labels: 1, 2, 3+. */
  private static final int FEW = 10;

  /** With more distinct numbers than this, they are no labels even among many words. */
  private static final int MANY = 40;

  /** A reading ends when none of this many first texts has parsed. */
  private static final int HOPELESS = 100;

  private static final int SHORTEST_SEQUENCE = 8;

  private final String name;
  private final double[] cells;
  private final List<String> texts;
  private final long[] firstLines;
  private Spelling spelling;
  private final String place;
  private final int[] counts;
  private final boolean[] missing;
  private int present;

  /** Takes over {@code cells}, which are indices into {@code texts}, or NaN. */
  Recognizer(
      String name,
      double[] cells,
      List<String> texts,
      long[] firstLines,
      Spelling spelling,
      String place) {
    this.name = name;
    this.cells = cells;
    this.texts = texts;
    this.firstLines = firstLines;
    this.spelling = spelling;
    this.place = place;
    counts = new int[texts.size()];
    missing = new boolean[texts.size()];
    for (int level = 0; level < missing.length; level++) {
      missing[level] = isMissing(texts.get(level));
    }
    for (double cell : cells) {
      if (!Double.isNaN(cell) && !missing[(int) cell]) {
        counts[(int) cell]++;
        present++;
      }
    }
  }

  /** The number that a word of {@link Spelling#missing} stands for, or NaN. */
  static double marker(String word) {
    return Numbers.parse(word.replace(',', '.'));
  }

  private boolean isMissing(String text) {
    for (String word : spelling.missing()) {
      if (word.equalsIgnoreCase(text) || marker(word) == marker(text)) {
        return true;
      }
    }
    return Words.isMissing(text);
  }

  /** The spelling given, and what the converted cells have added to it. */
  Spelling proven() {
    return spelling;
  }

  /** The column as the kind given, or as the one it looks like if that is null. */
  Column column(@Nullable Kind wanted) {
    if (wanted == Kind.CATEGORY) {
      return labels(Kind.CATEGORY, null);
    }
    if (wanted != null) {
      Reading reading = read(wanted, present);
      if (!reading.problem.isEmpty()) {
        throw new BadInputException(reading.problem.replace(orAsLabels(), ""));
      }
      return convert(reading);
    }
    int allowed = Math.max(1, (int) (STRAYS * present));
    for (Kind kind : List.of(Kind.NUMBER, Kind.BOOLEAN, Kind.DNA, Kind.DATE, Kind.TIME)) {
      if (!isPlausible(kind)) {
        continue;
      }
      Reading reading = read(kind, kind == Kind.NUMBER ? Math.max(1, present / 2) : allowed);
      if (reading.strays == 0 && reading.problem.isEmpty()) {
        return convert(reading);
      }
      if (reading.strays == 0
          || (reading.strays <= allowed && reading.isVaried())
          || reading.isMeasuredButForWords()) {
        return labels(Kind.CATEGORY, reading.problem);
      }
    }
    return labels(Kind.CATEGORY, null);
  }

  /** A cheap test that spares most columns the parsers, and labels a false reading. */
  private boolean isPlausible(Kind kind) {
    int withDigits = 0;
    int length = -1;
    boolean sameLength = true;
    for (int level = 0; level < counts.length; level++) {
      String text = texts.get(level);
      if (!missing[level]) {
        withDigits += hasDigit(text) ? counts[level] : 0;
        sameLength &= length < 0 || length == text.length();
        length = text.length();
      }
    }
    return switch (kind) {
      case NUMBER -> withDigits > 0 || present == 0;
      case DATE, TIME -> withDigits > 0;
      case BOOLEAN -> withDigits == 0 && isBooleanPair();
      case DNA -> withDigits < present && isMostlyBases(sameLength);
      case CATEGORY -> true;
    };
  }

  private static boolean hasDigit(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isDigit(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** Single letters are booleans only as T and F, or Y and N: F and N are something else. */
  private boolean isBooleanPair() {
    StringBuilder letters = new StringBuilder();
    for (int level = 0; level < counts.length; level++) {
      if (!missing[level] && texts.get(level).length() == 1) {
        letters.append(texts.get(level));
      }
      if (!missing[level] && Double.isNaN(Words.truth(texts.get(level)))) {
        return false; // Yes, no and unknown are three labels.
      }
    }
    return List.of("", "tf", "ft", "yn", "ny", "TF", "FT", "YN", "NY").contains(letters.toString());
  }

  private boolean isMostlyBases(boolean sameLength) {
    long letters = 0;
    long bases = 0;
    int sequences = 0;
    for (int level = 0; level < Math.min(counts.length, 1000); level++) {
      String text = missing[level] ? "" : texts.get(level);
      sequences += missing[level] ? 0 : 1;
      letters += text.length();
      for (int i = 0; i < text.length(); i++) {
        bases += Integer.bitCount(Dna.mask(text.charAt(i))) == 1 ? 1 : 0;
      }
    }
    long shortest = sameLength ? SHORTEST_SEQUENCE : 2L * SHORTEST_SEQUENCE;
    return letters >= shortest * sequences && bases >= 0.8 * letters;
  }

  /** Every distinct text read as one kind, in one spelling. */
  private final class Reading {
    final Kind kind;
    final DateOrder order;
    final double[] values = new double[texts.size()];
    int strays;
    int distinct;
    int distinctStrays;
    String problem = "";

    /** Gives up after more than {@code allowed} stray cells. */
    Reading(Kind kind, char decimalMark, DateOrder order, String unit, int allowed) {
      this.kind = kind;
      this.order = order;
      Arrays.fill(values, Double.NaN);
      for (int level = 0; level < values.length && strays <= allowed; level++) {
        String text = texts.get(level);
        if (missing[level] || Words.isMissingNumber(text)) {
          continue;
        }
        String bare = text.endsWith(unit) ? text.substring(0, text.length() - unit.length()) : text;
        values[level] = value(bare, decimalMark);
        if (!Double.isNaN(values[level])) {
          distinct++;
        } else {
          problem = strays == 0 ? stray(level) : problem;
          strays += counts[level];
          distinctStrays++;
          if (distinct == 0 && level >= HOPELESS) {
            strays = Integer.MAX_VALUE;
            return;
          }
        }
      }
    }

    private double value(String text, char decimalMark) {
      return switch (kind) {
        case NUMBER -> Numbers.parse(text, decimalMark);
        case BOOLEAN -> text.equals("0") || text.equals("1") ? marker(text) : Words.truth(text);
        case DATE -> Dates.parse(text, order);
        case TIME -> Dates.parseTime(text);
        case DNA -> Dna.fault(text).isEmpty() ? 0 : Double.NaN;
        case CATEGORY -> 0;
      };
    }

    private String stray(int level) {
      return at(level)
          + (kind == Kind.DNA ? " " + Dna.fault(texts.get(level)) : " is not a " + kind)
          + "; correct it, or name it as a missing value with --missing"
          + orAsLabels();
    }

    /** Whether the values that did parse are too varied to be labels. */
    boolean isVaried() {
      return kind != Kind.BOOLEAN && (distinct > FEW || (distinct >= 4 && 2 * distinct > present));
    }

    /** Whether these are measurements among which a few words recur, such as "<0.5" or "failed". */
    boolean isMeasuredButForWords() {
      return kind == Kind.NUMBER && strays <= present / 2 && distinctStrays <= 3 && distinct > MANY;
    }

    /** The first text that the two read differently, or -1. */
    int difference(Reading other) {
      return Arrays.mismatch(values, other.values);
    }
  }

  private String orAsLabels() {
    return ", or read the column as labels with --kind " + Words.quote(name + "=category");
  }

  private String at(int level) {
    String line = firstLines[level] > 0 ? place + " " + firstLines[level] + ", " : "";
    return line + "column " + Words.quote(name) + ": " + Words.quote(texts.get(level));
  }

  private Reading read(Kind kind, int allowed) {
    return switch (kind) {
      case NUMBER -> numbers(allowed);
      case DATE -> dates(allowed);
      default -> new Reading(kind, '.', DateOrder.AUTO, "", allowed);
    };
  }

  private Reading numbers(int allowed) {
    String unit = unit();
    Reading point = new Reading(Kind.NUMBER, '.', DateOrder.AUTO, unit, allowed);
    int firstComma = 0;
    while (firstComma < texts.size() && texts.get(firstComma).indexOf(',') < 0) {
      firstComma++;
    }
    boolean hasComma = firstComma < texts.size();
    if (!hasComma && spelling.decimal() != Decimal.COMMA) {
      return point;
    }
    Reading comma = new Reading(Kind.NUMBER, ',', DateOrder.AUTO, unit, allowed);
    if (point.strays != comma.strays) {
      return point.strays < comma.strays ? point : comma;
    }
    if (spelling.decimal() == Decimal.AUTO && point.strays == 0 && point.difference(comma) >= 0) {
      point.problem =
          at(firstComma)
              + " may have a decimal comma or a thousands comma; say which with --decimal comma"
              + " or --decimal point";
    }
    return spelling.decimal() == Decimal.COMMA ? comma : point;
  }

  /** A unit such as " kg" that follows the numbers, if it stands apart or all of them have it. */
  private String unit() {
    String unit = "";
    boolean everywhere = true;
    for (int level = 0; level < counts.length; level++) {
      String text = texts.get(level);
      if (missing[level] || Words.isMissingNumber(text)) {
        continue;
      }
      int end = text.length();
      while (end > 0 && isUnitLetter(text.charAt(end - 1))) {
        end--;
      }
      String suffix = end == 0 ? "" : text.substring(end);
      if (!suffix.isEmpty() && !unit.isEmpty() && !suffix.equals(unit)) {
        return "";
      }
      everywhere &= !suffix.isEmpty();
      unit = suffix.isEmpty() ? unit : suffix;
    }
    return everywhere && (unit.startsWith(" ") || counts.length > FEW) ? unit : "";
  }

  private static boolean isUnitLetter(char c) {
    return Character.isLetter(c) || " /°²³".indexOf(c) >= 0;
  }

  private Reading dates(int allowed) {
    Reading plain = new Reading(Kind.DATE, '.', spelling.dateOrder(), "", allowed);
    if (plain.strays == 0 || spelling.dateOrder() != DateOrder.AUTO) {
      return plain;
    }
    Reading dayFirst = new Reading(Kind.DATE, '.', DateOrder.DMY, "", allowed);
    Reading monthFirst = new Reading(Kind.DATE, '.', DateOrder.MDY, "", allowed);
    if (dayFirst.strays != monthFirst.strays) {
      return prove(dayFirst.strays < monthFirst.strays ? dayFirst : monthFirst);
    }
    int level = dayFirst.difference(monthFirst);
    if (dayFirst.strays > 0 || level < 0) {
      return dayFirst;
    }
    // Monthly data never has a part above 12. But over more than a year, nobody records the first
    // twelve days of each January alone.
    if (isMonthly(dayFirst) != isMonthly(monthFirst)) {
      return prove(isMonthly(dayFirst) ? dayFirst : monthFirst);
    }
    dayFirst.problem =
        at(level)
            + " may have the day or the month first; say which with --dates dmy or --dates mdy";
    return dayFirst;
  }

  private Reading prove(Reading dates) {
    spelling = dates.strays == 0 ? spelling.withDateOrder(dates.order) : spelling;
    return dates;
  }

  private static boolean isMonthly(Reading dates) {
    double[] known = Arrays.stream(dates.values).filter(Double::isFinite).sorted().toArray();
    return known[known.length - 1] - known[0] >= 365.0 * Dates.DAY
        && Arrays.stream(known).allMatch(value -> Dates.toDateTime(value).getDayOfMonth() == 1);
  }

  private Column convert(Reading reading) {
    if (reading.kind == Kind.DNA) {
      for (int level = 0; level < missing.length; level++) {
        missing[level] = Double.isNaN(reading.values[level]);
      }
      return labels(Kind.DNA, null);
    }
    if (reading.kind == Kind.BOOLEAN) {
      return booleans(reading.values);
    }
    for (int row = 0; row < cells.length; row++) {
      cells[row] = Double.isNaN(cells[row]) ? Double.NaN : reading.values[(int) cells[row]];
    }
    return new Column(name, reading.kind, new Cells.Doubles(cells), null);
  }

  /** Keeps the first spelling of each truth value, so that predictions use the user's words. */
  private Column booleans(double[] truths) {
    String[] words = {"false", "true"};
    int[] recoded = new int[truths.length];
    for (int level = truths.length - 1; level >= 0; level--) {
      recoded[level] = Double.isNaN(truths[level]) ? -1 : (int) truths[level];
      if (recoded[level] >= 0) {
        words[recoded[level]] = texts.get(level);
      }
    }
    return coded(Kind.BOOLEAN, recoded, List.of(words), null);
  }

  private Column labels(Kind kind, @Nullable String doubt) {
    List<String> levels = new ArrayList<>();
    Map<String, Integer> sequences = new HashMap<>();
    int[] recoded = new int[texts.size()];
    for (int level = 0; level < recoded.length; level++) {
      String text = texts.get(level);
      recoded[level] = missing[level] ? -1 : levels.size();
      if (kind == Kind.DNA && !missing[level]) {
        text = text.toUpperCase(Locale.ROOT);
        Integer same = sequences.putIfAbsent(text, levels.size());
        recoded[level] = same == null ? levels.size() : same;
      }
      if (recoded[level] == levels.size()) {
        levels.add(text);
      }
    }
    return coded(kind, recoded, levels, doubt);
  }

  private Column coded(Kind kind, int[] recoded, List<String> levels, @Nullable String doubt) {
    int[] codes = new int[cells.length];
    for (int row = 0; row < codes.length; row++) {
      codes[row] = Double.isNaN(cells[row]) ? -1 : recoded[(int) cells[row]];
    }
    return new Column(name, kind, new Cells.Codes(codes, levels), doubt);
  }
}
