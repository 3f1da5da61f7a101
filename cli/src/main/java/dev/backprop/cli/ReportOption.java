package dev.backprop.cli;

import dev.backprop.report.Report;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option {@code --report}; a mixin. */
final class ReportOption {
  @Option(
      names = "--report",
      order = 800,
      paramLabel = "FILE.html",
      description = "Write a report with charts, as one page that works offline.")
  private @Nullable OutputFile file;

  @Nullable OutputFile file() {
    return file;
  }

  /** Makes and writes the report, if one was asked for. */
  void write(Subcommand command, Supplier<Report> report) {
    if (file != null) {
      report.get().withCommand(command.commandLine()).write(file.path());
      command.note("Wrote the report to " + file + ".");
    }
  }
}
