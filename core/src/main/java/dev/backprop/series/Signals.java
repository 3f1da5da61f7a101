package dev.backprop.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One run as a network sees it: scaled inputs and targets, by step. Its arrays are not changed. */
final class Signals {
  final double[][] inputs;

  /** NaN where one is missing. */
  final double[][] targets;

  Signals(double[][] inputs, double[][] targets) {
    this.inputs = inputs;
    this.targets = targets;
  }

  int length() {
    return targets.length;
  }

  Signals slice(int from, int to) {
    return new Signals(Arrays.copyOfRange(inputs, from, to), Arrays.copyOfRange(targets, from, to));
  }

  double[] column(int target) {
    return Arrays.stream(targets).mapToDouble(step -> step[target]).toArray();
  }

  static boolean isComplete(double[] step) {
    for (double value : step) {
      if (Double.isNaN(value)) {
        return false;
      }
    }
    return true;
  }

  /** The parts of some runs between their gaps. */
  static List<Signals> stretches(List<Signals> runs) {
    List<Signals> stretches = new ArrayList<>();
    for (Signals run : runs) {
      for (int from = 0, to = 0; to <= run.length(); to++) {
        if (to == run.length() || !isComplete(run.targets[to])) {
          if (to > from) {
            stretches.add(run.slice(from, to));
          }
          from = to + 1;
        }
      }
    }
    return stretches;
  }

  /** The number of steps that have so many steps before them with no gap. */
  static int windows(List<Signals> stretches, int memory) {
    return stretches.stream().mapToInt(part -> Math.max(0, part.length() - memory)).sum();
  }

  /** The last so many steps of the stretches that are longer than the memory, with their past. */
  static List<Signals> latest(List<Signals> stretches, int memory, int windows) {
    List<Signals> latest = new ArrayList<>();
    int left = windows;
    for (int i = stretches.size() - 1; i >= 0 && left > 0; i--) {
      Signals part = stretches.get(i);
      int taken = Math.min(left, part.length() - memory);
      if (taken > 0) {
        latest.add(0, part.slice(part.length() - taken - memory, part.length()));
        left -= taken;
      }
    }
    return latest;
  }
}
