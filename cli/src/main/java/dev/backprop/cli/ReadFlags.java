package dev.backprop.cli;

import dev.backprop.data.Column;
import dev.backprop.data.Schema;
import dev.backprop.data.Table;
import dev.backprop.io.ReadOptions;
import dev.backprop.io.TableReader;
import dev.backprop.io.Tables;
import dev.backprop.model.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that settle how a table is read; a mixin. The file {@code -} is standard input. */
final class ReadFlags {
  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  @Option(
      names = "--kind",
      order = 800,
      paramLabel = "COL=KIND",
      description = "Read a column as number, category, boolean, date, time or dna.")
  private List<String> kinds = new ArrayList<>();

  @Option(
      names = "--missing",
      order = 801,
      paramLabel = "WORDS",
      description = "More words or numbers that mean a missing value.")
  private List<String> missing = new ArrayList<>();

  @Option(
      names = "--header",
      order = 802,
      paramLabel = "yes|no",
      description = "Whether the first row names the columns.")
  private @Nullable String header;

  @Option(
      names = "--separator",
      order = 803,
      paramLabel = "CHAR",
      description = "What stands between cells: a character, tab or space.")
  private @Nullable String separator;

  @Option(
      names = "--decimal",
      order = 804,
      paramLabel = "point|comma",
      description = "The decimal mark.")
  private @Nullable String decimal;

  @Option(
      names = "--dates",
      order = 805,
      paramLabel = "dmy|mdy|ymd",
      description = "The order of a date's parts.")
  private @Nullable String dates;

  @Option(
      names = "--skip",
      order = 806,
      paramLabel = "N",
      description = "The lines above the table.")
  private @Nullable String skip;

  @Option(
      names = "--sheet",
      order = 807,
      paramLabel = "NAME",
      description = "The sheet of a workbook.")
  private @Nullable String sheet;

  @Option(
      names = "--variables",
      order = 808,
      paramLabel = "NAMES",
      description = "The variables of a .mat file.")
  private @Nullable String variables;

  @Option(
      names = "--encoding",
      order = 809,
      paramLabel = "NAME",
      description = "The encoding of text (default: utf-8).")
  private @Nullable String encoding;

  @Option(
      names = "--format",
      order = 810,
      paramLabel = "NAME",
      description = "The file's format, if it is not recognised.")
  private @Nullable String format;

  /** The model with the words for a missing value, which must mean the same when it predicts. */
  Model rememberIn(Model model) {
    List<String> words =
        missing.stream()
            .flatMap(list -> Arrays.stream(list.split(",", -1)))
            .map(String::strip)
            .toList();
    return words.isEmpty() ? model : model.withMissingWords(words);
  }

  /** Takes on what {@link #rememberIn} stored, and returns the model. */
  Model recall(Model model) {
    missing.addAll(model.missingWords());
    return model;
  }

  private ReadOptions defaults() {
    OptionSpec threads = command == null ? null : command.findOption("--threads");
    return threads == null
        ? ReadOptions.DEFAULTS
        : ReadOptions.DEFAULTS.threads(threads.getValue());
  }

  ReadOptions options() {
    ReadOptions options = defaults();
    for (String kind : kinds) {
      options = options.with("kind", kind);
    }
    for (String words : missing) {
      options = options.with("missing", words);
    }
    options = with(options, "header", header);
    options = with(options, "separator", separator);
    options = with(options, "decimal", decimal);
    options = with(options, "dates", dates);
    options = with(options, "skip", skip);
    options = with(options, "sheet", sheet);
    options = with(options, "variables", variables);
    options = with(options, "encoding", encoding);
    return with(options, "format", format);
  }

  private static ReadOptions with(ReadOptions options, String name, @Nullable String value) {
    return value == null ? options : options.with(name, value);
  }

  Table read(Path file, Terminal terminal) {
    return read(file, terminal, options());
  }

  /** Reads a file as the kinds that a model knows and, without a header, with its names. */
  Table read(Path file, Terminal terminal, Schema schema) {
    return read(file, terminal, options().expecting(schema));
  }

  /** As {@link #read(Path, Terminal, Schema)}, but the targets may be in a file of their own. */
  Table read(Path file, @Nullable Path targetsFile, Terminal terminal, Schema schema) {
    Table table = read(file, terminal, schema);
    if (targetsFile == null) {
      return table;
    }
    List<String> names =
        schema.fields().stream()
            .filter(field -> field.role() == Schema.Role.TARGET)
            .map(Schema.Field::name)
            .toList();
    Table targets = readTargets(targetsFile, terminal);
    boolean byName = names.stream().allMatch(name -> targets.find(name).isPresent());
    if (byName || targets.columns().size() != names.size()) {
      return table.withTargets(targets.select(names));
    }
    List<Column> renamed = new ArrayList<>();
    for (Column column : targets.columns()) {
      renamed.add(column.renamed(names.get(renamed.size())));
    }
    return table.withTargets(Table.of(renamed, targets.origin()));
  }

  /** Reads a file of targets alone. The options that describe the inputs' file do not apply. */
  Table readTargets(Path file, Terminal terminal) {
    ReadOptions options = with(with(defaults(), "decimal", decimal), "encoding", encoding);
    return read(file, terminal, with(options, "header", header));
  }

  /** Opens a file for a model, to read it a part at a time. */
  TableReader open(Path file, Terminal terminal, Schema schema) {
    ReadOptions options = options().expecting(schema);
    return isStandardInput(file)
        ? Tables.open(terminal.in(), "standard input", options)
        : Tables.open(file, options);
  }

  private static Table read(Path file, Terminal terminal, ReadOptions options) {
    return isStandardInput(file)
        ? Tables.read(terminal.in(), "standard input", options)
        : Tables.read(file, options);
  }

  static boolean isStandardInput(Path file) {
    return file.toString().equals("-");
  }
}
