package dev.backprop.io;

import dev.backprop.data.Dates;
import dev.backprop.data.Kind;
import dev.backprop.data.Spelling;
import dev.backprop.data.Table;
import dev.backprop.data.Words;
import java.io.IOException;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Reads Weka's ARFF, dense or sparse. The last attribute is marked as the target. */
final class ArffParser implements Parser {
  /**
   * A declared column.
   *
   * @param zero what a sparse row means by leaving it out
   * @param labels the values that a nominal attribute may have; else empty
   */
  private record Attribute(
      String name,
      @Nullable Kind kind,
      String zero,
      Set<String> labels,
      @Nullable SimpleDateFormat dates) {}

  private final Lines lines;
  private final List<Attribute> attributes = new ArrayList<>();
  private final Columns columns;
  private final String target;
  private final Row row = new Row();
  private int at;

  static Parser open(Lines lines, ReadOptions options) throws IOException {
    return new ArffParser(lines, options);
  }

  private ArffParser(Lines lines, ReadOptions options) throws IOException {
    this.lines = lines;
    String keyword = "";
    while (!keyword.equals("@data") && nextLine()) {
      keyword = token(" \t").toLowerCase(Locale.ROOT);
      if (keyword.equals("@attribute")) {
        attributes.add(attribute());
        Columns.requireWidth(lines.source, attributes.size());
      } else if (!keyword.startsWith("@")) {
        throw lines.error("expected @attribute or @data, but found " + Words.quote(keyword));
      }
    }
    if (attributes.isEmpty()) {
      throw lines.error("ARFF needs an @attribute line for each column before @data");
    }
    List<String> names = new ArrayList<>();
    @Nullable Kind[] kinds = new Kind[attributes.size()];
    for (Attribute attribute : attributes) {
      kinds[names.size()] = attribute.kind;
      names.add(attribute.name);
    }
    target = Columns.unique(names).get(names.size() - 1);
    Spelling spelling = options.spelling.withDecimal(Spelling.Decimal.POINT);
    columns = new Columns(lines.source, names, kinds, options, spelling);
  }

  private Attribute attribute() {
    String name = token(" \t{");
    if (take('{')) {
      List<String> labels = new ArrayList<>();
      do {
        labels.add(token(",}"));
      } while (take(','));
      return new Attribute(name, Kind.CATEGORY, labels.get(0), new HashSet<>(labels), null);
    }
    String type = token(" \t[").toLowerCase(Locale.ROOT);
    return switch (type) {
      case "numeric", "real", "integer" -> new Attribute(name, Kind.NUMBER, "0", Set.of(), null);
      case "string" -> new Attribute(name, null, "", Set.of(), null);
      case "date" -> new Attribute(name, Kind.DATE, "", Set.of(), dateFormat(token("%")));
      default ->
          throw lines.error(
              "an attribute must be numeric, nominal, string or date, but was "
                  + Words.quote(type));
    };
  }

  /** ARFF defines its date patterns as those of this class. */
  private @Nullable SimpleDateFormat dateFormat(String pattern) {
    if (pattern.isEmpty()) {
      return null;
    }
    try {
      SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.ENGLISH);
      format.setTimeZone(TimeZone.getTimeZone("UTC"));
      format.setLenient(false);
      return format;
    } catch (IllegalArgumentException e) {
      throw lines.error(Words.quote(pattern) + " is not a date pattern");
    }
  }

  @Override
  public Table read(long cells) throws IOException {
    for (boolean room = true; room && nextLine(); room = columns.endRow(cells)) {
      row.start(lines.number);
      if (take('{')) {
        sparse();
      } else {
        dense();
      }
      if (take('{') || (take(',') && take('{'))) {
        throw lines.error("weights in braces are not read; make them a column, for --row-weights");
      }
      if (row.size() != attributes.size()) {
        throw lines.error(
            "the row has " + row.size() + " values, but " + attributes.size() + " are declared");
      }
      for (int column = 0; column < row.size(); column++) {
        add(column);
      }
    }
    return columns.finish(true, List.of(target), List.of());
  }

  private void dense() {
    while (hasMore() && lines.chars[at] != '{') {
      row.add(token(",\t%"));
      take(',');
    }
  }

  private void sparse() {
    while (!take('}')) {
      String number = token(" \t,}");
      int index = number.matches("[0-9]{1,9}") ? Integer.parseInt(number) : -1;
      if (index < row.size() || index >= attributes.size()) {
        throw lines.error(
            "a sparse row's indices must rise from 0 to below %s, but one was %s"
                .formatted(attributes.size(), Words.quote(number)));
      }
      fillTo(index);
      row.add(token(",}"));
      take(',');
    }
    fillTo(attributes.size());
  }

  private void fillTo(int size) {
    while (row.size() < size) {
      row.add(attributes.get(row.size()).zero);
    }
  }

  private void add(int column) {
    Attribute attribute = attributes.get(column);
    if (columns.kinds[column] == Kind.NUMBER) {
      columns.addNumber(column, row, column, '.');
      return;
    }
    String text = row.text(column);
    if (!text.equals("?") && !text.isEmpty()) {
      if (!attribute.labels.isEmpty() && !attribute.labels.contains(text)) {
        throw lines.error(
            Words.quote(text)
                + " is not among the declared values of "
                + Words.quote(attribute.name));
      }
      text = attribute.dates == null ? text : isoDate(attribute.dates, text);
    }
    columns.builders[column].add(text, row.line);
  }

  @SuppressWarnings("JavaUtilDate")
  private String isoDate(SimpleDateFormat format, String text) {
    try {
      return Dates.format(format.parse(text).getTime() / 1000.0);
    } catch (ParseException e) {
      throw lines.error(Words.quote(text) + " is not a date like " + format.toPattern());
    }
  }

  /** Moves to the next line that is neither blank nor a comment. */
  private boolean nextLine() throws IOException {
    while (lines.next()) {
      at = 0;
      if (hasMore()) {
        return true;
      }
    }
    return false;
  }

  private boolean hasMore() {
    at = lines.skipSpaces(at);
    return at < lines.length && lines.chars[at] != '%';
  }

  private boolean take(char expected) {
    boolean found = hasMore() && lines.chars[at] == expected;
    at += found ? 1 : 0;
    return found;
  }

  /** The text in quotes of either sort, or else up to one of these characters. */
  private String token(String stops) {
    char quote = take('\'') ? '\'' : take('"') ? '"' : 0;
    StringBuilder text = new StringBuilder();
    for (; at < lines.length; at++) {
      char c = lines.chars[at];
      if (quote == 0 ? stops.indexOf(c) >= 0 : c == quote) {
        at += quote == 0 ? 0 : 1;
        return text.toString().trim();
      }
      if (c == '\\' && quote != 0 && at + 1 < lines.length) {
        c = lines.chars[++at];
        c = c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c;
      }
      text.append(c);
    }
    if (quote != 0) {
      throw lines.error("a quote is not closed");
    }
    return text.toString().trim();
  }
}
