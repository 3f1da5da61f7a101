package dev.backprop.data;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Decodes one output for each label. The labels are the user's own, whatever their kind. */
public record LabelDecoder(String column, List<String> labels) implements Decoder {
  /** The most classes that a target may have. */
  public static final int MAX_LABELS = 10_000;

  /** In {@link #classes}, a row that has no label. */
  public static final int MISSING = -1;

  /** In {@link #classes}, a row whose label is none of {@link #labels}. */
  public static final int UNSEEN = -2;

  public LabelDecoder {
    require(!labels.isEmpty(), "the target " + Words.quote(column) + " must have values", "empty");
    if (labels.size() > MAX_LABELS) {
      throw new BadInputException(
          "the target %s has %s different labels, past the limit of 10,000; is it an identifier?"
              .formatted(Words.quote(column), labels.size()));
    }
    labels = new Labels(labels);
  }

  /** The labels in these rows of a column of any kind, in order of value or of text. */
  public static LabelDecoder fit(Column column, int[] rows) {
    return fit(Summary.of(column.requireSettled().as(Kind.CATEGORY), rows));
  }

  /** The labels in the summary of a category or a boolean. */
  public static LabelDecoder fit(Summary summary) {
    return new LabelDecoder(summary.name(), Labels.sorted(summary.labels().keySet()));
  }

  @Override
  public int width() {
    return labels.size();
  }

  /** For each row, the index of its label, or {@link #MISSING} or {@link #UNSEEN}. */
  public int[] classes(Table table) {
    Column given = table.column(column).as(Kind.CATEGORY);
    List<Integer> classOfLevel = new ArrayList<>();
    for (String level : given.levels()) {
      classOfLevel.add(classOf(level));
    }
    int[] classes = new int[given.size()];
    for (int row = 0; row < classes.length; row++) {
      classes[row] = given.isMissing(row) ? MISSING : classOfLevel.get((int) given.cells.get(row));
    }
    return classes;
  }

  /** The index of a label, or {@link #MISSING} or {@link #UNSEEN}. */
  public int classOf(String label) {
    double index = ((Labels) labels).find(label);
    if (index < 0 && labels.size() == 2) { // A spreadsheet saves "true" as "TRUE".
      double first = Words.truth(labels.get(0));
      double truth = Words.truth(label);
      if (first + Words.truth(labels.get(1)) == 1 && !Double.isNaN(truth)) {
        return truth == first ? 0 : 1;
      }
    }
    return Double.isNaN(index) ? MISSING : index < 0 ? UNSEEN : (int) index;
  }
}
