package dev.backprop.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Names the columns that would spoil a model or its score. */
public final class Findings {
  /** Larger tables are judged by about this many rows, so that the checks cost little. */
  private static final int SAMPLE_CELLS = 1 << 19;

  private static final int FEWEST_ROWS = 20;
  private static final int MOST_CLASSES = 20;

  /** A column leaks if it alone explains this share of a target. */
  private static final double LEAKING_SHARE = 0.999;

  /** Or this share, by whether it has a value: what is recorded only afterwards. */
  private static final double LEAKING_GAPS = 0.8;

  private static final Set<String> IDENTIFIER_WORDS =
      Set.of("id", "index", "idx", "no", "nr", "row", "rownames", "key", "serial", "unnamed");

  /** What is the matter with a column. */
  public enum Problem {
    /** It has one value or none. It is harmless, and keeps its place among the inputs. */
    CONSTANT,
    /** It names rows. A model can only memorise it, so it should be left out. */
    IDENTIFIER,
    /** Its values give the target away. That may be a law of nature, so only the user can judge. */
    LEAK,
    /** Its gaps give the target away, so it was filled in afterwards, and should be left out. */
    AFTERMATH,
    /** A number such as -999 seems to stand for a missing value. */
    MISSING_MARKER,
    /** Some labels differ only in letter case or a final period. They are kept apart. */
    SIMILAR_LABELS
  }

  /** A problem, with a message of one line that names the column and the remedy. */
  public record Finding(String column, Problem problem, String message) {}

  private final List<Finding> findings = new ArrayList<>();
  private final int[] rows;
  private final int[] sample;

  private Findings(int[] rows, int columns) {
    this.rows = rows;
    sample = new int[Math.min(rows.length, Math.max(500, SAMPLE_CELLS / Math.max(50, columns)))];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = rows[(int) ((long) i * rows.length / sample.length)];
    }
  }

  /** Examines these rows of the inputs and the targets. */
  public static List<Finding> of(
      Table table, List<String> inputs, List<String> targets, int[] rows) {
    Findings all = new Findings(rows, inputs.size());
    List<Column> outcomes = table.select(targets).columns();
    for (Column target : outcomes) {
      if (all.isConstant(target)) {
        all.add(target, Problem.CONSTANT, "is a target, but has only one value");
      }
      all.examineValues(target);
    }
    for (Column input : table.select(inputs).columns()) {
      if (all.isConstant(input)) {
        all.add(input, Problem.CONSTANT, "is constant or empty, so it tells nothing");
      } else if (all.isIdentifier(input, inputs.size())) {
        all.add(input, Problem.IDENTIFIER, "looks like an identifier");
      } else {
        all.examineValues(input);
        for (Column target : outcomes.subList(0, Math.min(outcomes.size(), MOST_CLASSES))) {
          all.examineLeak(input, target);
        }
      }
    }
    return List.copyOf(all.findings);
  }

  private void add(Column column, Problem problem, String complaint) {
    String message = "column " + Words.quote(column.name()) + " " + complaint;
    findings.add(new Finding(column.name(), problem, message));
  }

  private boolean isConstant(Column column) {
    for (int row : rows) {
      double first = column.cells.get(rows[0]) + 0.0;
      if (Double.compare(column.cells.get(row) + 0.0, first) != 0) {
        return false;
      }
    }
    return true;
  }

  /** The finite values in the sample, in rising order. */
  private double[] sorted(Column column) {
    double[] values = new double[sample.length];
    int count = 0;
    for (int row : sample) {
      values[count] = column.cells.get(row);
      count += Double.isFinite(values[count]) ? 1 : 0;
    }
    values = Arrays.copyOf(values, count);
    Arrays.sort(values);
    return values;
  }

  private boolean isIdentifier(Column column, int inputs) {
    if (rows.length < FEWEST_ROWS || column.doubt().isPresent()) {
      return false;
    }
    if (column.kind() == Kind.CATEGORY) {
      int[] counts = new int[column.levels().size()];
      int present = 0;
      int distinct = 0;
      for (int row : rows) {
        if (!column.isMissing(row)) {
          present++;
          distinct += counts[(int) column.cells.get(row)]++ == 0 ? 1 : 0;
        }
      }
      return present > 0.5 * rows.length && distinct > 0.7 * present;
    }
    // Counting numbers may well be a curve's x or a year, so it takes a telling name too.
    if (column.kind() != Kind.NUMBER || inputs == 1 || !hasIdentifierName(column)) {
      return false;
    }
    double[] values = sorted(column);
    for (int i = 0; i < values.length; i++) {
      if (values[i] != Math.rint(values[i]) || (i > 0 && values[i] == values[i - 1])) {
        return false;
      }
    }
    return values.length == sample.length;
  }

  private static boolean hasIdentifierName(Column column) {
    String name = column.name();
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.equals("column1")) { // An index written without a name counts the rows.
      double last = column.cells.get(column.size() - 1);
      return last - column.cells.get(0) == column.size() - 1 && column.cells.get(0) <= 1;
    }
    for (String word : lower.replace(' ', '_').replace('.', '_').replace(':', '_').split("_", -1)) {
      if (IDENTIFIER_WORDS.contains(word)) {
        return true;
      }
    }
    return name.endsWith("Id") || name.endsWith("ID") || name.equals("#");
  }

  private void examineValues(Column column) {
    if (column.kind() == Kind.NUMBER) {
      examineMarker(column);
    } else if (column.kind() == Kind.CATEGORY) {
      Map<String, String> seen = new HashMap<>();
      for (String label : column.levels()) {
        String plain = Words.narrow(label).toLowerCase(Locale.ROOT);
        String other =
            seen.put(plain.endsWith(".") ? plain.substring(0, plain.length() - 1) : plain, label);
        if (other != null) {
          add(
              column,
              Problem.SIMILAR_LABELS,
              "has both %s and %s, which count as different labels; if they are one, spell them alike"
                  .formatted(Words.quote(other), Words.quote(label)));
          return;
        }
      }
    }
  }

  private void examineMarker(Column column) {
    double marker = Markers.of(column);
    if (!Double.isNaN(marker)) {
      String text = Numbers.format(marker);
      add(
          column,
          Problem.MISSING_MARKER,
          "often holds %s, far from its other values; if that means missing, use --missing=%s"
              .formatted(text, text));
    }
  }

  private void examineLeak(Column input, Column target) {
    if (sample.length < FEWEST_ROWS || input.kind() == Kind.DNA || input.doubt().isPresent()) {
      return;
    }
    Association association = new Association(input, target, sample);
    String complaint = "gives away " + Words.quote(target.name());
    if (association.byGaps() >= LEAKING_GAPS || association.isOneSided()) {
      add(input, Problem.AFTERMATH, complaint + " by whether it has a value");
    } else if (association.byValues() >= LEAKING_SHARE) {
      add(
          input,
          Problem.LEAK,
          complaint
              + " by itself; if it is not known when you predict, leave it out with --ignore");
    }
  }
}
