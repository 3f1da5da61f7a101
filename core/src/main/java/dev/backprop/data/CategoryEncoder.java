package dev.backprop.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a category as one input for each level, 1 for its own and 0 for the others. The raw
 * number is the level's index, or -1 for any other label, which makes every input 0.
 *
 * @param flagsMissing whether a last input is 1 for a missing value, and 0 otherwise
 */
public record CategoryEncoder(String column, List<String> levels, boolean flagsMissing)
    implements Encoder {
  /** Of more labels than this, only the most frequent become levels. */
  public static final int MAX_LEVELS = 256;

  /** Among more labels than this, one that occurs once would only be memorised, and is no level. */
  private static final int MANY = 32;

  public CategoryEncoder {
    levels = new Labels(levels);
  }

  static CategoryEncoder fit(Summary summary) {
    List<String> levels = summary.commonest(MAX_LEVELS);
    if (summary.labels().size() > MANY) {
      levels.removeIf(label -> summary.labels().getOrDefault(label, 0L) < 2);
    }
    boolean flags = summary.missing() > 0 && summary.count() > 0;
    return new CategoryEncoder(summary.name(), Labels.sorted(levels), flags);
  }

  @Override
  public Kind kind() {
    return Kind.CATEGORY;
  }

  @Override
  public int width() {
    return levels.size() + (flagsMissing ? 1 : 0);
  }

  @Override
  public List<String> inputNames() {
    List<String> names = new ArrayList<>();
    for (String level : levels) {
      names.add(column + "=" + level);
    }
    if (flagsMissing) {
      names.add(column + " missing");
    }
    return names;
  }

  @Override
  public void toRaw(@Nullable Object value, double[] raw, int rawAt) {
    raw[rawAt] = value == null ? Double.NaN : ((Labels) levels).find(value.toString());
  }

  @Override
  public void encode(double[] raw, int rawAt, double[] inputs, int inputAt) {
    double level = raw[rawAt];
    Arrays.fill(inputs, inputAt, inputAt + width(), 0);
    if (isLevel(level)) {
      inputs[inputAt + (int) level] = 1;
    } else if (flagsMissing && Double.isNaN(level)) {
      inputs[inputAt + levels.size()] = 1;
    }
  }

  private boolean isLevel(double raw) {
    return raw >= 0 && raw < levels.size() && raw == Math.rint(raw);
  }

  @Override
  public boolean isOutside(double[] raw, int rawAt) {
    return Double.isNaN(raw[rawAt]) ? !flagsMissing : !isLevel(raw[rawAt]);
  }
}
