package dev.backprop.cli;

import dev.backprop.train.History;
import dev.backprop.train.Progress;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Shows a run on standard error. On a terminal it is one line, redrawn, with the loss, its curve
 * and the time left; elsewhere it is a plain line every few seconds. A short run shows nothing.
 */
final class ProgressBar implements Consumer<Progress>, AutoCloseable {
  private static final long REDRAW_NANOS = 100_000_000;
  private static final long PLAIN_NANOS = 3_000_000_000L;
  private static final int BAR_WIDTH = 14;
  private static final int CURVE_WIDTH = 12;
  private static final String LEVELS = "▁▂▃▄▅▆▇█";

  private final PrintWriter err;
  private final boolean quiet;
  private final boolean redraws;
  private final boolean coloured = System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
  private final int columns = Integer.getInteger("backprop.columns", 80);
  private final Pace pace = new Pace();
  private long lastShown = System.nanoTime();
  private boolean drawn;

  ProgressBar(Terminal terminal, boolean quiet) {
    this.err = terminal.err();
    this.quiet = quiet;
    this.redraws = terminal.isInteractive() && !"dumb".equals(System.getenv("TERM"));
  }

  @Override
  public synchronized void accept(Progress progress) {
    double done = progress.epoch() / (double) progress.epochs();
    pace.record(done, progress.seconds());
    if (progress.epoch() > 0 && isDue()) {
      boolean validated = !Double.isNaN(progress.validationLoss());
      String text =
          "epoch "
              + progress.epoch()
              + "/"
              + progress.epochs()
              + "  loss "
              + Text.number(progress.loss(), 3);
      if (validated) {
        text += (redraws ? "  val " : "  validation ") + Text.number(progress.validationLoss(), 3);
      }
      if (redraws) {
        text +=
            " " + curve(progress.history().column(validated ? History.VALIDATION : History.LOSS));
      }
      draw(done, text);
    }
  }

  /** Shows other work: the fraction that is done, the seconds so far, and what is going on. */
  synchronized void show(double done, double seconds, String text) {
    pace.record(done, seconds);
    if (isDue()) {
      draw(done, text);
    }
  }

  private boolean isDue() {
    return !quiet && System.nanoTime() - lastShown >= (redraws ? REDRAW_NANOS : PLAIN_NANOS);
  }

  private void draw(double done, String text) {
    lastShown = System.nanoTime();
    double left = pace.secondsLeft();
    String line = Double.isFinite(left) ? text + "  " + clock(left) + " left" : text;
    if (!redraws) {
      err.println(line);
      return;
    }
    int width = Math.max(0, Math.min(BAR_WIDTH, columns - 2 - line.length()));
    int filled = (int) Math.round(Math.min(1, done) * width);
    String bar = "━".repeat(filled);
    bar = (coloured ? "\033[36m" + bar + "\033[0m" : bar) + "─".repeat(width - filled);
    // A line as wide as the terminal would wrap, and could not be redrawn.
    line = line.substring(0, Math.max(0, Math.min(line.length(), columns - 2)));
    err.print("\r" + bar + " " + line + "\033[K");
    err.flush();
    drawn = true;
  }

  /** The losses on a logarithmic scale, in a few characters. */
  static String curve(double[] losses) {
    int points = Math.min(CURVE_WIDTH, losses.length - 1);
    double[] logs = new double[points];
    double lowest = Double.POSITIVE_INFINITY;
    double highest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < points; i++) {
      logs[i] = Math.log(losses[1 + i * (losses.length - 2) / Math.max(1, points - 1)]);
      if (Double.isFinite(logs[i])) {
        lowest = Math.min(lowest, logs[i]);
        highest = Math.max(highest, logs[i]);
      }
    }
    StringBuilder curve = new StringBuilder();
    for (double log : logs) {
      int level = (int) (LEVELS.length() * (log - lowest) / (highest - lowest));
      curve.append(LEVELS.charAt(Math.max(0, Math.min(LEVELS.length() - 1, level))));
    }
    return curve.toString();
  }

  private static String clock(double seconds) {
    long whole = Math.round(seconds);
    return whole < 3600
        ? String.format(Locale.ROOT, "%d:%02d", whole / 60, whole % 60)
        : String.format(Locale.ROOT, "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
  }

  @Override
  public void close() {
    wipe();
  }

  /** Clears the line, to make room for a message. */
  synchronized void wipe() {
    if (drawn) {
      err.print("\r\033[K");
      err.flush();
      drawn = false;
    }
  }
}
