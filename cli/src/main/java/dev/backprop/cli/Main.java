package dev.backprop.cli;

import dev.backprop.util.BadInputException;
import dev.backprop.util.FileErrors;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: runs one subcommand, and turns any failure into one message and a status. */
@Command(
    name = "backprop",
    description = "Trains small and medium neural networks.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {
      "",
      "Start with:  backprop train FILE --target COLUMN",
      "'backprop COMMAND --help' lists the options of a command."
    })
public final class Main {
  private static final int FAILED = 1;
  private static final int BAD_USAGE = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] args) {
    VectorModule.startLoading();
    Locale.setDefault(Locale.ROOT);
    Terminal terminal =
        new Terminal(
            System.in,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("backprop.terminal"));
    System.exit(run(terminal, args));
  }

  /** Runs a command line and returns its exit status. */
  static int run(Terminal terminal, String... args) {
    try {
      int status = dispatch(terminal, withHelpAsOption(args));
      terminal.out().flush();
      return status;
    } catch (Terminal.ClosedPipe e) {
      return 0; // The reader, such as `head`, has all that it wants.
    } catch (ParameterException e) {
      terminal.error(e.getMessage() == null ? "bad usage" : e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, terminal.err());
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      terminal.err().println("See '" + command + " --help'.");
      return BAD_USAGE;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      terminal.error(explain(e));
      if (List.of(args).contains("--debug")) {
        e.printStackTrace(terminal.err());
      }
      return FAILED;
    }
  }

  /** Turns {@code help train} into {@code train --help}. */
  private static String[] withHelpAsOption(String[] args) {
    if (args.length == 0 || !args[0].equals("help")) {
      return args;
    }
    String[] moved = Arrays.copyOfRange(args, 1, args.length + 1);
    moved[args.length - 1] = "--help";
    return moved;
  }

  static CommandLine parser(List<Class<?>> commands) {
    // Picocli would otherwise search every jar for Groovy, and load java.sql and java.time.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    CommandLine parser = new CommandLine(new Main());
    for (Class<?> command : commands) {
      parser.addSubcommand(command);
    }
    return parser
        .registerConverter(OutputFile.class, new OutputFile.Converter())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(26);
  }

  /** As {@link #run}, but a failure is thrown. */
  static int dispatch(Terminal terminal, String[] args) throws IOException {
    ParseResult parsed = parser(Commands.neededFor(args)).parseArgs(args);
    boolean help = parsed.isUsageHelpRequested();
    if (parsed.isVersionHelpRequested()) {
      terminal.out().println("backprop " + Main.class.getPackage().getImplementationVersion());
      return 0;
    }
    while (!help && parsed.hasSubcommand()) {
      parsed = parsed.subcommand();
      help = parsed.isUsageHelpRequested();
    }
    CommandLine chosen = parsed.commandSpec().commandLine();
    if (!help && chosen.getCommand() instanceof Subcommand command) {
      VectorModule.await();
      command.execute(terminal, parsed);
      return 0;
    }
    (help ? terminal.out() : terminal.err())
        .print(chosen.getUsageMessage(CommandLine.Help.Ansi.OFF));
    terminal.err().flush();
    return help ? 0 : BAD_USAGE;
  }

  private static String explain(Throwable failure) {
    Throwable cause = failure instanceof UncheckedIOException e ? e.getCause() : failure;
    if (cause instanceof BadInputException) {
      return String.valueOf(cause.getMessage());
    }
    if (cause instanceof IOException e) {
      String file = e instanceof FileSystemException named ? named.getFile() + ": " : "";
      return file + FileErrors.reason(e);
    }
    if (cause instanceof OutOfMemoryError) {
      return "out of memory; use less data or a smaller network, or give Java a larger heap (-Xmx)";
    }
    return "internal fault (" + cause + "); please report it, with the output of --debug";
  }
}
