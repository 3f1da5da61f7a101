package dev.backprop.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Prints a tab-completion script for Bash and Zsh.")
final class CompletionCommand extends Subcommand {
  @Override
  void run() {
    out().print(AutoComplete.bash("backprop", Main.parser(Commands.neededFor())));
  }
}
