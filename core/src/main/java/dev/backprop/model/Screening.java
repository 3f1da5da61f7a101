package dev.backprop.model;

import dev.backprop.data.Column;
import dev.backprop.data.Findings;
import dev.backprop.data.Findings.Problem;
import dev.backprop.data.Numbers;
import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Checks the columns of a new task, and tells the user what it finds. */
final class Screening {
  /** An alphabet and its digits may come with one row for each class. */
  private static final int MOST_LONE_LABELS = 36;

  private static final int NAMES_SHOWN = 10;

  private final Task task;

  Screening(Task task) {
    this.task = task;
  }

  void noteMarker(double marker, List<String> columns) {
    task.note(
        "%s is taken as missing, since it recurs far from all other values in %s; for a true value, use --kind %s"
            .formatted(
                Numbers.format(marker), listed(columns), Words.quote(columns.get(0) + "=number")));
  }

  /** Text that differs from row to row is names, or numbers in a form that was not understood. */
  void requireRecurringLabels(Column target) {
    int labels = target.levels().size();
    if (labels > MOST_LONE_LABELS && labels > 0.7 * task.rows.length) {
      throw new BadInputException(
          ("%s: the target %s is text, such as %s, with %s different values in %s rows; write"
                  + " numbers plainly, or if these are classes, say so with --kind %s")
              .formatted(
                  task.table.origin().source(),
                  Words.quote(target.name()),
                  Words.quote(target.levels().get(0)),
                  labels,
                  task.rows.length,
                  Words.quote(target.name() + "=category")));
    }
  }

  /**
   * Names the columns that could spoil the model, and leaves out those that surely would, unless
   * the user listed them. A lone input that explains its target is the point of the fit.
   */
  void examine() {
    List<String> inputs = task.inputs;
    List<String> constant = new ArrayList<>();
    List<String> marked = new ArrayList<>();
    for (Findings.Finding finding : Findings.of(task.table, inputs, task.targets, task.rows)) {
      Problem problem = finding.problem();
      boolean unfit = problem == Problem.IDENTIFIER || problem == Problem.AFTERMATH;
      if (problem == Problem.CONSTANT && inputs.contains(finding.column())) {
        constant.add(finding.column());
      } else if (problem == Problem.MISSING_MARKER) {
        marked.add(finding.column());
        if (marked.size() == 1) {
          task.note(finding.message());
        }
      } else if (unfit && task.settings.inputs.isEmpty() && inputs.size() > 1) {
        inputs.remove(finding.column());
        task.note(finding.message() + ", and is left out; to use it, list it in --inputs");
      } else if (problem == Problem.LEAK || problem == Problem.AFTERMATH) {
        if (inputs.size() > 1 && inputs.contains(finding.column())) {
          task.note(Provenance.CAUTION + finding.message());
        }
      } else {
        task.note(finding.message());
      }
    }
    if (marked.size() > 1) {
      task.note(
          "these columns hold such a number too: " + listed(marked.subList(1, marked.size())));
    }
    if (!constant.isEmpty()) {
      task.note("these columns are constant or empty, so they tell nothing: " + listed(constant));
    }
  }

  private static String listed(List<String> names) {
    String shown = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)));
    return shown
        + (names.size() > NAMES_SHOWN ? " and " + (names.size() - NAMES_SHOWN) + " more" : "");
  }
}
