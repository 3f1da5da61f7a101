package dev.backprop.io;

import dev.backprop.data.Table;
import dev.backprop.data.Words;
import dev.backprop.util.Naming;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads FANN's training data: the numbers of cases, inputs and outputs, then each case's. */
final class FannParser implements Parser {
  private final Lines lines;
  private final int cases;
  private final List<String> targets;
  private final Columns columns;
  private int done;
  private int at;

  /** Three counts look like a row of any table, so the lines after them must agree. */
  static boolean fits(Head head) {
    List<String> counts = Head.words(head.lines.get(0));
    if (counts.size() != 3 || head.lines.size() < 2) {
      return false;
    }
    for (String count : counts) {
      if (!count.matches("[1-9][0-9]{0,8}")) {
        return false;
      }
    }
    long inputs = Long.parseLong(counts.get(1));
    long width = inputs + Long.parseLong(counts.get(2));
    int second = Head.words(head.lines.get(1)).size();
    if (second == inputs && head.lines.size() > 2) {
      int third = Head.words(head.lines.get(2)).size();
      return second + third == width && (second != 3 || third != 3 || hasCases(head, counts, 2));
    }
    return second == width && (width != 3 || hasCases(head, counts, 1));
  }

  private static boolean hasCases(Head head, List<String> counts, int linesEach) {
    long lines = 1 + linesEach * Long.parseLong(counts.get(0));
    return head.whole ? lines == head.lines.size() : linesEach == 2 && lines >= head.lines.size();
  }

  static Parser open(Lines lines, ReadOptions options) throws IOException {
    return new FannParser(lines, options);
  }

  private FannParser(Lines lines, ReadOptions options) throws IOException {
    this.lines = lines;
    cases = count();
    int inputs = count();
    int outputs = count();
    Columns.requireWidth(lines.source, (double) inputs + outputs);
    targets = Naming.numbered("output", outputs);
    List<String> names = new ArrayList<>(Naming.numbered("input", inputs));
    names.addAll(targets);
    columns = new Columns(lines.source, names, options);
  }

  private int count() throws IOException {
    double count = hasNumber() ? number() : 0;
    if (!(count >= 1 && count < Integer.MAX_VALUE && count == Math.rint(count))) {
      throw lines.error("FANN data must start with its numbers of cases, inputs and outputs");
    }
    return (int) count;
  }

  private boolean hasNumber() throws IOException {
    at = lines.skipSpaces(at);
    while (at >= lines.length) {
      at = 0;
      if (!lines.next()) {
        return false;
      }
      at = lines.skipSpaces(0);
    }
    return true;
  }

  private double number() {
    int from = at;
    at = lines.skipWord(from);
    double value = Digits.parse(lines.chars, from, at, '.');
    // FANN writes with printf, so a program in a comma locale leaves decimal commas.
    value = Double.isNaN(value) ? Digits.parse(lines.chars, from, at, ',') : value;
    if (Double.isNaN(value)) {
      throw lines.error(Words.quote(lines.text(from, at)) + " is not a number");
    }
    return value;
  }

  @Override
  public Table read(long cells) throws IOException {
    for (boolean room = true; room && done < cases; done++) {
      for (int column = 0; column < columns.builders.length; column++) {
        if (!hasNumber()) {
          throw lines.error(
              "the file ends in case " + (done + 1) + " of the " + cases + " declared");
        }
        columns.builders[column].add(number());
      }
      room = columns.endRow(cells);
    }
    if (done == cases && hasNumber()) {
      throw lines.error("there is more than the " + cases + " cases that the first line declares");
    }
    return columns.finish(false, targets, List.of());
  }
}
