package dev.backprop.io.export;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Prints a program in a programming language. The routines are printed first, into listings, so
 * that the file can define just the constants and helpers that they use.
 */
abstract class Source extends Infix {
  static final int MAX_WEIGHTS = 5_000_000;

  /** A routine's statements, not indented, and the constants that they name. */
  record Listing(Routine routine, List<String> lines, Set<Data> data) {}

  final Program program;
  final Ports ports;

  private List<String> lines = new ArrayList<>();
  private Set<Data> data = new LinkedHashSet<>();

  Source(Program program, ExportFormat format) {
    Program.requireAtMost(MAX_WEIGHTS, program.weights(), "weights", format.toString());
    this.program = program;
    ports = program.ports();
  }

  abstract void write(Lines out);

  /** What starts a comment that runs to the end of the line. */
  abstract String commentMark();

  abstract void assign(Routine routine, Routine.Assign step);

  abstract void invoke(Routine routine, Routine.Call step);

  final List<Listing> listings() {
    List<Listing> listings = new ArrayList<>();
    for (Routine routine : program.routines()) {
      lines = new ArrayList<>();
      data = new LinkedHashSet<>();
      for (Routine.Step step : routine.steps()) {
        if (step instanceof Routine.Assign assign) {
          if (!assign.note().isEmpty()) {
            emit(commentMark() + " " + assign.note());
          }
          assign(routine, assign);
        } else {
          invoke(routine, (Routine.Call) step);
        }
      }
      listings.add(new Listing(routine, lines, data));
    }
    return listings;
  }

  final void emit(String line) {
    lines.add(line);
  }

  /** The name of constants, which the routine being printed now needs. */
  final String use(Data constants) {
    data.add(constants);
    return constants.name;
  }

  static List<String> names(List<Vec> vecs) {
    return vecs.stream().map(Vec::name).toList();
  }
}
