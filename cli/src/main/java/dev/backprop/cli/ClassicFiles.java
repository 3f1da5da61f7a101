package dev.backprop.cli;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.io.Tables;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Samples;
import dev.backprop.util.BadInputException;
import java.nio.file.Path;
import java.util.List;

/** The four files of {@code classic}: one case a line, with one-of-K targets. */
record ClassicFiles(Path folder) {
  List<Path> paths() {
    return List.of(inputs("train"), targets("train"), inputs("test"), targets("test"));
  }

  private Path inputs(String part) {
    return folder.resolve(part + "-inputs.txt");
  }

  private Path targets(String part) {
    return folder.resolve(part + "-targets.txt");
  }

  Samples train() {
    return read("train");
  }

  /** The test cases, which must be as wide as the training cases. */
  Samples test(Samples train) {
    Samples test = read("test");
    requireSame(
        "numbers a line",
        inputs("test"),
        test.inputs().width(),
        inputs("train"),
        train.inputs().width());
    requireSame(
        "numbers a line",
        targets("test"),
        test.targets().width(),
        targets("train"),
        train.targets().width());
    return test;
  }

  private Samples read(String part) {
    Rows inputs = numbers(inputs(part));
    Rows targets = numbers(targets(part));
    requireSame("cases", targets(part), targets.count(), inputs(part), inputs.count());
    for (int row = 0; row < targets.count(); row++) {
      if (!isOneOfK(targets.row(row))) {
        throw new BadInputException(
            "%s, case %s: a target must be one 1 among 0s, such as 0 1 0; for labels or numbers, use 'train'"
                .formatted(targets(part), row + 1));
      }
    }
    return Samples.of(inputs, targets);
  }

  private static boolean isOneOfK(double[] target) {
    int ones = 0;
    int zeros = 0;
    for (double value : target) {
      ones += value == 1 ? 1 : 0;
      zeros += value == 0 ? 1 : 0;
    }
    return ones == 1 && zeros > 0 && ones + zeros == target.length;
  }

  private static Rows numbers(Path file) {
    Table table = Tables.read(file);
    Rows rows = Rows.zeros(Precision.FLOAT64, table.rowCount(), table.columns().size());
    for (int at = 0; at < rows.width(); at++) {
      Column column = table.columns().get(at).requireSettled();
      for (int row = 0; row < rows.count(); row++) {
        double value = column.kind().isNumeric() ? column.number(row) : Double.NaN;
        if (!Double.isFinite(value)) {
          throw new BadInputException(
              "%s, case %s, column %s: every case must have %s finite numbers, but this is %s"
                  .formatted(
                      file,
                      row + 1,
                      at + 1,
                      rows.width(),
                      column.isMissing(row) ? "missing" : column.text(row)));
        }
        rows.set(row, at, value);
      }
    }
    return rows;
  }

  private static void requireSame(String what, Path file, int count, Path other, int otherCount) {
    if (count != otherCount) {
      throw new BadInputException(
          "%s has %s %s, but %s has %s; they must agree"
              .formatted(file, count, what, other, otherCount));
    }
  }
}
