package dev.backprop.data;

import dev.backprop.util.BadInputException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.RandomAccess;

/**
 * Distinct labels, with a quick look-up in which 1, +1 and 1.0 are one label. It disregards letter
 * case too, unless that is all that sets two of the labels apart.
 */
final class Labels extends AbstractList<String> implements RandomAccess {
  private final List<String> labels;
  private final Map<String, Integer> byText = new HashMap<>();
  private final Map<String, Integer> byLowerCase = new HashMap<>();
  private final Map<Double, Integer> byNumber = new HashMap<>();

  Labels(List<String> labels) {
    this.labels = List.copyOf(labels);
    for (int i = 0; i < labels.size(); i++) {
      if (byText.put(labels.get(i), i) != null) {
        throw new BadInputException("the label " + Words.quote(labels.get(i)) + " occurs twice");
      }
      double number = Numbers.parse(labels.get(i));
      if (!Double.isNaN(number)) {
        byNumber.putIfAbsent(number, i);
      }
      byLowerCase.put(labels.get(i).toLowerCase(Locale.ROOT), i);
    }
    if (byLowerCase.size() < labels.size()) {
      byLowerCase.clear();
    }
  }

  /** In order of value if all are numbers, and else of text, so the order of rows is no matter. */
  static List<String> sorted(Collection<String> labels) {
    List<String> sorted = new ArrayList<>(labels);
    Collections.sort(sorted);
    for (String label : sorted) {
      if (Double.isNaN(Numbers.parse(label))) {
        return sorted;
      }
    }
    sorted.sort(Comparator.comparingDouble(Numbers::parse));
    return sorted;
  }

  /** The index of a value's label: -1 if there is none, and NaN for a missing value. */
  double find(String text) {
    Integer index = byText.get(text);
    if (index != null) {
      return index;
    }
    String clean = Words.clean(text);
    index = byText.getOrDefault(clean, byLowerCase.get(clean.toLowerCase(Locale.ROOT)));
    if (index == null && !byNumber.isEmpty()) {
      index = byNumber.get(Numbers.parse(clean));
    }
    return index != null ? index : Words.isMissing(clean) ? Double.NaN : -1;
  }

  @Override
  public String get(int index) {
    return labels.get(index);
  }

  @Override
  public int size() {
    return labels.size();
  }
}
