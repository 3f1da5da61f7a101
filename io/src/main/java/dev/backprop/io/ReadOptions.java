package dev.backprop.io;

import static dev.backprop.util.Checks.require;
import static dev.backprop.util.Checks.requireThreads;

import dev.backprop.data.Kind;
import dev.backprop.data.Schema;
import dev.backprop.data.Spelling;
import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Naming;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Settles what a file leaves open. It is immutable: each method returns a changed copy. */
public final class ReadOptions {
  /** Everything is worked out from the file. */
  public static final ReadOptions DEFAULTS = new ReadOptions();

  /** The separator that stands for any run of spaces and tabs. */
  public static final char SPACES = ' ';

  TableFormat format = TableFormat.AUTO;
  @Nullable Character separator;
  @Nullable Boolean header;
  int skip;
  boolean skipGiven;
  Spelling spelling = Spelling.AUTO;
  Map<String, Kind> kinds = Map.of();
  @Nullable String sheet;
  List<String> variables = List.of();
  Charset encoding = StandardCharsets.UTF_8;
  @Nullable Schema schema;
  int threads = Runtime.getRuntime().availableProcessors();

  private ReadOptions() {}

  private ReadOptions copy() {
    ReadOptions copy = new ReadOptions();
    copy.format = format;
    copy.separator = separator;
    copy.header = header;
    copy.skip = skip;
    copy.skipGiven = skipGiven;
    copy.spelling = spelling;
    copy.kinds = kinds;
    copy.sheet = sheet;
    copy.variables = variables;
    copy.encoding = encoding;
    copy.schema = schema;
    copy.threads = threads;
    return copy;
  }

  public ReadOptions format(TableFormat value) {
    ReadOptions copy = copy();
    copy.format = value;
    return copy;
  }

  /** The character between cells, or {@link #SPACES}. */
  public ReadOptions separator(char value) {
    require("\"\r\n".indexOf(value) < 0, "the separator must be no quote or line end", value);
    ReadOptions copy = copy();
    copy.separator = value;
    return copy;
  }

  /** Whether the table's first row holds the names of the columns. */
  public ReadOptions header(boolean value) {
    ReadOptions copy = copy();
    copy.header = value;
    return copy;
  }

  /** How many lines stand above the table. With {@link #header} too, nothing is guessed. */
  public ReadOptions skip(int lines) {
    require(lines >= 0, "the number of lines to skip must not be negative", lines);
    ReadOptions copy = copy();
    copy.skip = lines;
    copy.skipGiven = true;
    return copy;
  }

  public ReadOptions decimal(Spelling.Decimal mark) {
    return spelled(spelling.withDecimal(mark));
  }

  public ReadOptions dates(Spelling.DateOrder order) {
    return spelled(spelling.withDateOrder(order));
  }

  /** Further words or numbers that mean a missing value. */
  public ReadOptions missing(String... words) {
    Set<String> all = new HashSet<>(spelling.missing());
    all.addAll(List.of(words));
    return spelled(spelling.withMissing(all));
  }

  private ReadOptions spelled(Spelling value) {
    ReadOptions copy = copy();
    copy.spelling = value;
    return copy;
  }

  /** Reads a column as this kind. It is given by name, by number from 1, or as a range. */
  public ReadOptions kind(String column, Kind kind) {
    ReadOptions copy = copy();
    copy.kinds = new LinkedHashMap<>(kinds);
    copy.kinds.put(column, kind);
    return copy;
  }

  /** The kinds that {@link #kind} has set, by the column as it was given. */
  public Map<String, Kind> kinds() {
    return Collections.unmodifiableMap(kinds);
  }

  /** The sheet of a workbook, by name or by number from 1. */
  public ReadOptions sheet(String value) {
    ReadOptions copy = copy();
    copy.sheet = value;
    return copy;
  }

  /** The variables of a .mat file that make the table. */
  public ReadOptions variables(List<String> names) {
    ReadOptions copy = copy();
    copy.variables = List.copyOf(names);
    return copy;
  }

  /** The encoding of text that has no byte order mark. The default is UTF-8. */
  public ReadOptions encoding(Charset value) {
    ReadOptions copy = copy();
    copy.encoding = value;
    return copy;
  }

  /** Reads columns as the kinds that a model knows and, without a header, gives them its names. */
  public ReadOptions expecting(Schema value) {
    ReadOptions copy = copy();
    copy.schema = value;
    return copy;
  }

  /** The most cores to read with. By default all may be used, and a large text takes two. */
  public ReadOptions threads(int count) {
    requireThreads(count);
    ReadOptions copy = copy();
    copy.threads = count;
    return copy;
  }

  /** Sets the option of a method's name from text, as in {@code with("kind", "zip=category")}. */
  public ReadOptions with(String option, String value) {
    String word = value.strip().toLowerCase(Locale.ROOT);
    return switch (option) {
      case "format" -> format(Naming.choice("--" + option, word, TableFormat.values()));
      case "separator" -> separator(separatorNamed(value));
      case "header" -> {
        require(!Double.isNaN(Words.truth(word)), "--header must be yes or no", value);
        yield header(Words.truth(word) == 1);
      }
      case "skip" -> {
        require(word.matches("[0-9]{1,9}"), "--skip must be a number of lines", value);
        yield skip(Integer.parseInt(word));
      }
      case "decimal" -> {
        String mark = word.equals(",") ? "comma" : word.equals(".") ? "point" : word;
        yield decimal(Naming.choice("--" + option, mark, Spelling.Decimal.values()));
      }
      case "dates" -> dates(Naming.choice("--" + option, word, Spelling.DateOrder.values()));
      case "missing" -> missing(list(value).toArray(new String[0]));
      case "kind" -> withKinds(value);
      case "sheet" -> sheet(value);
      case "variables" -> variables(list(value));
      case "encoding" -> encoding(charset(word));
      default -> throw new BadInputException("there is no read option " + Words.quote(option));
    };
  }

  /** Reads {@code a=date,b,c=category}: a kind applies to the columns listed before it. */
  private ReadOptions withKinds(String value) {
    ReadOptions options = this;
    List<String> waiting = new ArrayList<>();
    for (String item : list(value)) {
      int equals = item.lastIndexOf('=');
      waiting.add(equals < 0 ? item : item.substring(0, equals).strip());
      while (equals >= 0 && !waiting.isEmpty()) {
        options = options.kind(waiting.remove(0), Kind.named(item.substring(equals + 1)));
      }
    }
    require(waiting.isEmpty(), "--kind must be COLUMN=KIND", value);
    return options;
  }

  private static List<String> list(String value) {
    List<String> items = new ArrayList<>();
    for (String item : value.split(",", -1)) {
      items.add(item.strip());
    }
    return items;
  }

  private static char separatorNamed(String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "tab", "\\t" -> '\t';
      case "space", "spaces" -> SPACES;
      case "comma" -> ',';
      case "semicolon" -> ';';
      default -> {
        require(value.length() == 1, "--separator must be one character, tab or space", value);
        yield value.charAt(0);
      }
    };
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "--encoding must be one such as utf-8, utf-16 or windows-1252, but was " + name, e);
    }
  }
}
