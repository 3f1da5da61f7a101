package dev.backprop.cli;

import com.grack.nanojson.JsonWriter;
import dev.backprop.util.Naming;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * What every subcommand shares. Declare the files that it reads as {@code Path} and those that it
 * writes as {@link OutputFile}: they are checked against each other before it runs.
 */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class Subcommand {
  @Option(names = "--json", order = 1000, description = "Print the result as one JSON object.")
  boolean json;

  @Option(names = "--quiet", order = 1001, description = "Show no progress and no notes.")
  boolean quiet;

  @Option(names = "--debug", order = 1002, description = "Show a stack trace with an error.")
  boolean debug;

  @Option(
      names = {"-h", "--help"},
      order = 1003,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private @Nullable Terminal terminal;
  private @Nullable ParseResult parsed;

  /** Does the work. Bad input throws a {@code BadInputException}, and bad usage {@link #usage}. */
  abstract void run() throws IOException;

  final void execute(Terminal terminal, ParseResult parsed) throws IOException {
    this.terminal = terminal;
    this.parsed = parsed;
    OutputFile.checkAll(parsed.matchedArgs());
    run();
  }

  final Terminal terminal() {
    return Objects.requireNonNull(terminal);
  }

  /** Where results go. */
  final PrintWriter out() {
    return terminal().out();
  }

  /** Prints maps, lists, arrays, text and numbers. A number that is not finite becomes null. */
  final void printJson(Map<String, ?> result) {
    out().println(JsonWriter.string(plain(result)));
  }

  /** The writer would print NaN, which is not JSON, and does not take constants. */
  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
      map.forEach((name, item) -> copy.put(name, plain(item)));
      return copy;
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(Subcommand::plain).toList();
    }
    if (value != null && value.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(value))
          .mapToObj(i -> plain(Array.get(value, i)))
          .toList();
    }
    if (value instanceof Enum<?> constant) {
      return Naming.word(constant);
    }
    return value instanceof Number number && !Double.isFinite(number.doubleValue()) ? null : value;
  }

  /** Tells the user what is going on, on standard error, unless {@code --quiet}. */
  final void note(String message) {
    if (!quiet) {
      terminal().err().println("note: " + Terminal.printable(message));
    }
  }

  /** Warns on standard error, even with {@code --quiet}. */
  final void warn(String message) {
    terminal().err().println("warning: " + Terminal.printable(message));
  }

  /** An exception for options that do not go together; it gives exit status 2. */
  final ParameterException usage(String message) {
    return new ParameterException(parsed().commandSpec().commandLine(), message);
  }

  /** The command that repeats this run, quoted for a POSIX shell. */
  final String commandLine() {
    return parsed().originalArgs().stream()
        .map(arg -> arg.matches("[\\w./:,=+@%-]+") ? arg : "'" + arg.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" ", "backprop ", ""));
  }

  final ParseResult parsed() {
    return Objects.requireNonNull(parsed);
  }
}
