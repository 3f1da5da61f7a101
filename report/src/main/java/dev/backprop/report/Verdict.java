package dev.backprop.report;

import static dev.backprop.report.Prose.number;
import static dev.backprop.report.Prose.percent;

import dev.backprop.model.Provenance;
import dev.backprop.model.Score;
import dev.backprop.model.Score.Classification;
import dev.backprop.model.Score.Regression;
import dev.backprop.util.Figures;
import java.util.List;

/**
 * Puts a score into plain words: how good it is, against which baseline, and what to be wary of.
 *
 * @param rows the kind of rows that were scored, such as {@code test}; may be empty
 */
record Verdict(Page page, String rows) {
  private static final int FEW_ROWS = 50;
  private static final int MAX_FIGURES = 6;

  void say(Score score) {
    if (score.rows() == 0) {
      page.say("No " + noun() + " has a value of " + score.target() + " to compare with.");
    } else if (score instanceof Regression fit) {
      page.say(
              "On %s, the model misses %s by about %s."
                  .formatted(counted(score), fit.target(), number(fit.rmse())))
          .say("Always guessing the mean misses by " + number(fit.baselineRmse()) + ".");
    } else if (score instanceof Classification fit) {
      page.say(
              "The model gets %s right in %s of %s."
                  .formatted(fit.target(), percent(fit.accuracy()), counted(score)))
          .say("Always guessing the commonest class gets " + percent(fit.baselineAccuracy()) + ".");
    }
  }

  /** Several figures of one target, or the main figure of each of the first few. */
  void addFigures(List<Score> scores) {
    if (scores.size() == 1) {
      addFigures(scores.get(0));
      return;
    }
    for (int i = 0; i < Math.min(scores.size(), MAX_FIGURES); i++) {
      String field = "targets." + i + ".";
      if (scores.get(i) instanceof Regression fit) {
        figure(field + "rmse", fit.rmse(), fit.target(), "root mean square error");
      } else if (scores.get(i) instanceof Classification fit) {
        share(field + "accuracy", fit.accuracy(), fit.target(), "accuracy");
      }
    }
  }

  private void addFigures(Score score) {
    if (score instanceof Regression fit) {
      String unit = "in units of " + fit.target();
      figure("rmse", fit.rmse(), "Root mean square error", unit);
      figure("mae", fit.mae(), "Mean absolute error", unit);
      figure("r2", fit.r2(), "R²", "variance explained");
      figure("baselineRmse", fit.baselineRmse(), "Baseline's error", "from guessing the mean");
      if (!Double.isNaN(fit.coverage())) {
        share("coverage", fit.coverage(), "Interval coverage", "rows inside their interval");
      }
    } else if (score instanceof Classification fit) {
      share("accuracy", fit.accuracy(), "Accuracy", "of " + counted(score));
      page.figure(
          path("errors"),
          fit.errors(),
          Figures.count(fit.errors()),
          "Mistakes",
          "rows given a wrong class");
      figure("crossEntropy", fit.crossEntropy(), "Cross-entropy", "per row; lower is better");
      share(
          "baselineAccuracy",
          fit.baselineAccuracy(),
          "Baseline's accuracy",
          "from the commonest class");
    }
  }

  void addWarnings(Score score) {
    String target = score.target();
    if (score.rows() > 0 && score.rows() < FEW_ROWS) {
      page.warn("With only " + counted(score) + ", these figures could change much on other rows.");
    }
    if (score instanceof Regression fit && fit.r2() < 0.05) {
      page.warn("For " + target + ", the model does hardly better than the mean, or worse.");
    } else if (score instanceof Classification fit) {
      if (fit.errors() > 0 && fit.accuracy() <= fit.baselineAccuracy()) {
        page.warn("For " + target + ", the model does no better than the commonest class.");
      }
      List<String> missed =
          fit.classes().stream()
              .filter(one -> one.rows() >= 3 && one.recall() < 0.5)
              .map(Classification.PerClass::label)
              .toList();
      if (!missed.isEmpty()) {
        page.warn(
            "The model misses most rows whose " + target + " is " + Prose.list(missed, "or") + ".");
      }
    }
  }

  /** Warns if a linear model does about as well on the same rows, and may give its score too. */
  void compareWithLinear(Score score, Score linear, boolean tell) {
    boolean beaten = true;
    Verdict other = new Verdict(page, Provenance.LINEAR);
    if (score instanceof Regression fit && linear instanceof Regression line) {
      beaten = fit.rmse() < 0.98 * line.rmse();
      if (tell) {
        page.say("A linear model misses by " + number(line.rmse()) + ".");
        other.figure("rmse", line.rmse(), "Linear model's error", "on the same rows");
      }
    } else if (score instanceof Classification fit && linear instanceof Classification line) {
      beaten = fit.errors() < 0.95 * line.errors();
      if (tell) {
        page.say("A linear model gets " + percent(line.accuracy()) + ".");
        other.share("accuracy", line.accuracy(), "Linear model's accuracy", "on the same rows");
      }
    }
    if (!beaten) {
      page.warn("For " + score.target() + ", a linear model does about as well.");
    }
  }

  /** Warns if the model does far better on the rows that it learned from. */
  void compare(Score heldOut, Score training) {
    String gap = "";
    if (heldOut instanceof Regression other && training instanceof Regression own) {
      if (other.rmse() > 1.5 * own.rmse() && own.r2() - other.r2() > 0.05) {
        gap = "an error of " + number(own.rmse()) + ", against " + number(other.rmse());
      }
    } else if (heldOut instanceof Classification other && training instanceof Classification own) {
      if (own.accuracy() - other.accuracy() > 0.1) {
        gap = percent(own.accuracy()) + " right, against " + percent(other.accuracy());
      }
    }
    if (!gap.isEmpty()) {
      page.warn(
          ("It fits %s far better on its training rows than on the others: %s. More rows, or a"
                  + " smaller network, may close the gap.")
              .formatted(heldOut.target(), gap));
    }
  }

  private String path(String field) {
    return rows.isEmpty() ? field : rows + "." + field;
  }

  private String noun() {
    return (rows + " row").strip();
  }

  private String counted(Score score) {
    return Figures.count(score.rows(), noun());
  }

  private void figure(String field, double value, String label, String note) {
    page.figure(path(field), value, number(value, 4), label, note);
  }

  private void share(String field, double value, String label, String note) {
    page.figure(path(field), value, percent(value), label, note);
  }
}
