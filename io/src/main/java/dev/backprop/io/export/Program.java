package dev.backprop.io.export;

import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model as routines.
 *
 * @param forward {@code inputs -> outputs}, or {@code inputs, state -> outputs, next_state}
 * @param prime {@code inputs, state, targets -> next_state}, if the model reads its own outputs
 * @param summary what the model is, free of the user's text
 * @param memory how many steps back it looks
 * @param weights how many weights it stores
 */
record Program(
    Ports ports,
    Routine forward,
    @Nullable Routine prime,
    String summary,
    int memory,
    long weights) {
  boolean isRecurrent() {
    return memory > 0;
  }

  int stateSize() {
    return isRecurrent() ? forward.parameters().get(1).size() : 0;
  }

  /** Every routine, each after those that it calls. */
  List<Routine> routines() {
    Map<String, Routine> byName = new LinkedHashMap<>();
    for (Routine entry : prime == null ? List.of(forward) : List.of(forward, prime)) {
      for (Routine.Step step : entry.steps()) {
        if (step instanceof Routine.Call call) {
          byName.putIfAbsent(call.routine().name(), call.routine());
        }
      }
      byName.put(entry.name(), entry);
    }
    return new ArrayList<>(byName.values());
  }

  /** Refuses a model that has more of something than a format can hold. */
  static void requireAtMost(long limit, long count, String things, String format) {
    check(
        limit,
        count,
        things,
        format,
        "export it as onnx, or train a smaller one with --small or --hidden");
  }

  /** Refuses a model that has more of something than any format can hold. */
  static void requireExportable(long limit, long count, String things) {
    check(limit, count, things, "an export", "train a smaller one");
  }

  private static void check(long limit, long count, String things, String holder, String remedy) {
    if (count > limit) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the model needs %,d %s, but %s holds at most %,d; %s",
              count,
              things,
              holder,
              limit,
              remedy));
    }
  }
}
