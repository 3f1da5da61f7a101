package dev.backprop.io;

import dev.backprop.data.Column;
import dev.backprop.data.ColumnBuilder;
import dev.backprop.data.Schema;
import dev.backprop.data.Table;
import dev.backprop.data.Words;
import dev.backprop.util.Checks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads LIBSVM's sparse text: a label, then {@code index:value} pairs. Index 7 becomes the column
 * x7, so it has one name in every file, whatever that file's least and greatest index.
 */
final class LibsvmParser implements Parser {
  private static final Pattern PAIR = Pattern.compile("(?:qid|[0-9]+):[-+.0-9eE]+");
  private static final String LABEL = "label";

  private final Lines lines;
  private final ReadOptions options;
  private final ColumnBuilder labels;
  private final ColumnBuilder queries;
  private boolean hasQueries;
  private int lowest = 1;
  private int highest;

  // The pairs of the rows in hand. A row's and an index's numbers share a long.
  private long[] places = new long[1024];
  private double[] values = new double[1024];
  private int pairs;

  static boolean fits(Head head) {
    boolean severalPairs = false;
    boolean onlyClocks = true;
    for (String line : head.lines) {
      int comment = line.indexOf('#');
      List<String> words = Head.words(comment < 0 ? line : line.substring(0, comment));
      for (int i = 1; i < words.size(); i++) {
        if (!PAIR.matcher(words.get(i)).matches()) {
          return false;
        }
        onlyClocks &= words.get(i).matches("[0-9]{2}:[0-9]{2}");
      }
      if (words.size() > 1
          && !words.get(0).contains(":")
          && !words.get(0).matches("[-+.,0-9eE]+")) {
        return false;
      }
      severalPairs |= words.size() > 1;
    }
    return severalPairs && !onlyClocks;
  }

  static Parser open(Lines lines, ReadOptions options) {
    return new LibsvmParser(lines, options);
  }

  private LibsvmParser(Lines lines, ReadOptions options) {
    this.lines = lines;
    this.options = options;
    String place = lines.source.name + ", line";
    labels = new ColumnBuilder(LABEL, null, options.spelling, place);
    queries = new ColumnBuilder("qid", null, options.spelling, place);
    if (options.schema != null) { // An index that this file never uses is still a column of zeros.
      for (Schema.Field field : options.schema.fields()) {
        if (field.name().matches("x[0-9]{1,6}")) {
          widen(Integer.parseInt(field.name().substring(1)));
        }
      }
    }
  }

  private void widen(double index) {
    Columns.requireWidth(lines.source, index);
    lowest = Math.min(lowest, (int) index);
    highest = Math.max(highest, (int) index);
  }

  @Override
  public Table read(long cells) throws IOException {
    pairs = 0;
    while ((long) labels.size() * (highest + 1) < cells && lines.next()) {
      int at = lines.skipSpaces(0);
      if (at < lines.length && lines.chars[at] != '#') {
        readCase(at);
      }
    }
    int rows = labels.size();
    int width = highest - lowest + 1;
    Checks.requireMemory(
        (double) Double.BYTES * rows * width,
        lines.source.name + ", as " + rows + " full rows of " + width + " numbers,",
        "use fewer rows or inputs");
    double[][] dense = new double[width][rows];
    for (int pair = 0; pair < pairs; pair++) {
      dense[(int) places[pair] - lowest][(int) (places[pair] >>> 32)] = values[pair];
    }
    List<Column> columns = new ArrayList<>(List.of(labels.build()));
    for (int i = 0; i < width; i++) {
      columns.add(Column.numbers("x" + (lowest + i), dense[i]));
    }
    Column query = queries.build();
    if (hasQueries) {
      columns.add(query);
    }
    Table.Origin origin = new Table.Origin(lines.source.name, true, List.of(LABEL), List.of());
    return Columns.retype(Table.of(columns, origin), options);
  }

  private void readCase(int start) {
    long row = labels.size();
    int at = start;
    int end = lines.skipWord(at);
    String label = lines.text(at, end);
    if (label.contains(":")) {
      labels.add(Double.NaN);
    } else {
      double number = Digits.parse(lines.chars, at, end, '.');
      if (Double.isNaN(number)) {
        throw lines.error("the label " + Words.quote(label) + " must be one number");
      }
      labels.add(number);
      at = lines.skipSpaces(end);
    }
    double query = Double.NaN;
    for (; at < lines.length && lines.chars[at] != '#'; at = lines.skipSpaces(end)) {
      end = lines.skipWord(at);
      int colon = at;
      while (colon < end - 1 && lines.chars[colon] != ':') {
        colon++;
      }
      double index = Digits.parse(lines.chars, at, colon, Dialect.NONE);
      double value = Digits.parse(lines.chars, colon + 1, end, '.');
      boolean gap = Double.isNaN(value) && !lines.text(colon + 1, end).equalsIgnoreCase("nan");
      if (Double.isNaN(index) && lines.text(at, colon).equals("qid")) {
        hasQueries = true;
        query = value;
      } else if (!(index >= 0 && index == Math.rint(index)) || gap) {
        throw lines.error(Words.quote(lines.text(at, end)) + " must be an index:value pair");
      } else {
        widen(index);
        addPair(row << 32 | (long) index, value);
      }
    }
    queries.add(query);
  }

  private void addPair(long place, double value) {
    if (pairs == places.length) {
      int size = (int) Math.min(Checks.MAX_ARRAY, 2L * pairs);
      Checks.require(size > pairs, "a file must hold under 2 billion values", "larger");
      Checks.requireMemory(16.0 * size, "reading " + lines.source.name, "use fewer rows");
      places = Arrays.copyOf(places, size);
      values = Arrays.copyOf(values, size);
    }
    places[pairs] = place;
    values[pairs++] = value;
  }
}
