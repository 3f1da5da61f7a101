package dev.backprop.cli;

import dev.backprop.kernel.Rows;
import dev.backprop.model.Classic;
import dev.backprop.model.Classic.Tally;
import dev.backprop.train.Progress;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The output of {@code classic}. Users' scripts parse it, so its layout is fixed. */
final class ClassicLog implements Consumer<Progress> {
  private final PrintWriter out;
  private final Classic train;
  private final Classic test;
  private final int logEvery;
  private final int weightsEvery;
  private final List<Map<String, Object>> lines = new ArrayList<>();
  private Tally beforeStep = new Tally(0, Double.NaN);

  ClassicLog(PrintWriter out, Classic train, Classic test, int logEvery, int weightsEvery) {
    this.out = out;
    this.train = train;
    this.test = test;
    this.logEvery = logEvery;
    this.weightsEvery = weightsEvery;
  }

  void settings(int hidden, double deviation, double rate) {
    out.println(
        "numHidden="
            + pad(hidden, 5)
            + " initW="
            + setting(deviation)
            + " epsilon="
            + setting(rate));
  }

  /** Three decimals, or more where three would misstate it. */
  private static String setting(double value) {
    BigDecimal digits = new BigDecimal(value, new MathContext(4)).stripTrailingZeros();
    return digits.setScale(Math.max(3, digits.scale()), RoundingMode.UNNECESSARY).toPlainString();
  }

  /** A line holds the training figures from before its epoch's step, and the test's from after. */
  @Override
  public void accept(Progress progress) {
    int epoch = progress.epoch();
    if (isDue(epoch, logEvery) && Double.isFinite(progress.loss())) {
      Tally after = test.tally(progress.weights());
      out.println(
          "epoch="
              + pad(epoch, 5)
              + (" errors=" + fixed(beforeStep.errors()) + " E=" + fixed(beforeStep.crossEntropy()))
              + (" tErrors=" + fixed(after.errors()) + " tE=" + fixed(after.crossEntropy())));
      out.flush();
      Map<String, Object> line = new LinkedHashMap<>(Map.of("epoch", epoch));
      line.putAll(figures(beforeStep, after));
      lines.add(line);
    }
    if (isDue(epoch, weightsEvery)) {
      out.println("weights=" + ClassicWeights.json(train.network(), progress.weights()));
    }
    if (isDue(epoch + 1, logEvery)) {
      beforeStep = train.tally(progress.weights());
    }
  }

  private static boolean isDue(int epoch, int every) {
    return epoch > 0 && every > 0 && epoch % every == 0;
  }

  static Map<String, Object> figures(Tally train, Tally test) {
    Map<String, Object> figures = new LinkedHashMap<>();
    figures.put("trainErrors", train.errors());
    figures.put("trainLoss", train.crossEntropy());
    figures.put("testErrors", test.errors());
    figures.put("testLoss", test.crossEntropy());
    return figures;
  }

  /** The figures of each line so far. */
  List<Map<String, Object>> lines() {
    return lines;
  }

  void cases(Rows targets, Rows outputs) {
    for (int row = 0; row < outputs.count(); row++) {
      int guess = Classic.guess(outputs.row(row));
      StringBuilder wanted = new StringBuilder("targets: ");
      StringBuilder got = new StringBuilder("outputs: ");
      StringBuilder guessed = new StringBuilder("softmax: ");
      for (int i = 0; i < outputs.width(); i++) {
        wanted.append(pad((int) targets.get(row, i), 4)).append(' ');
        got.append(fixed(outputs.get(row, i))).append(' ');
        guessed.append(pad(i == guess ? 1 : 0, 4)).append(' ');
      }
      out.println("Case " + row + ":");
      out.println(wanted);
      out.println(got);
      out.println(guessed);
      out.println();
    }
  }

  /** Three decimals, rounded as C and Python round. */
  private static String fixed(double value) {
    double thousandths = Math.rint(1000 * value);
    // Only near a tie can the product's own rounding matter, and the exact way is slow.
    if (Math.abs(value) < 1e6 && Math.abs(1000 * value - thousandths) < 0.499) {
      return BigDecimal.valueOf((long) thousandths, 3).toPlainString();
    }
    return Double.isFinite(value)
        ? new BigDecimal(value).setScale(3, RoundingMode.HALF_EVEN).toPlainString()
        : Double.toString(value);
  }

  private static String pad(int value, int width) {
    String digits = Integer.toString(value);
    return " ".repeat(Math.max(0, width - digits.length())) + digits;
  }
}
