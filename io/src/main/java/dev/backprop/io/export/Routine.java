package dev.backprop.io.export;

import dev.backprop.io.export.Expr.Read;
import java.util.List;

/**
 * A function from vectors to vectors, with no side effect.
 *
 * @param about a sentence for its comment, free of the user's text
 * @param results vectors that its steps assign
 */
record Routine(
    String name, String about, List<Vec> parameters, List<Step> steps, List<Vec> results) {
  sealed interface Step {
    /** The vectors that it gives values. */
    List<Vec> targets();
  }

  /**
   * Sets a vector to the parts, one after another.
   *
   * @param note a comment, or nothing; free of the user's text
   */
  record Assign(Vec target, List<Expr> parts, String note) implements Step {
    @Override
    public List<Vec> targets() {
      return List.of(target);
    }
  }

  record Call(List<Vec> targets, Routine routine, List<Read> arguments) implements Step {}
}
