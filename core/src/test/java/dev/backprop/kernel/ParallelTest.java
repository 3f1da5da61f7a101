package dev.backprop.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
  @Test
  void teamsThatCompeteForWorkersRunEachSlotOnce() {
    IntStream.range(0, 4)
        .parallel()
        .forEach(
            caller -> {
              int[] runs = new int[5];
              Team team = new Team(runs.length);
              for (int round = 0; round < 20_000; round++) {
                team.run(runs.length, slot -> runs[slot]++);
              }
              assertThat(runs).containsOnly(20_000);
            });
  }

  @Test
  void jobsMayNest() {
    AtomicIntegerArray runs = new AtomicIntegerArray(35);
    Parallel.forEach(7, 3, i -> Parallel.forEach(5, 64, j -> runs.incrementAndGet(5 * i + j)));
    assertThat(IntStream.range(0, 35).map(runs::get).toArray()).containsOnly(1);
  }

  @Test
  void aCheckedExceptionReachesTheCallerToo() {
    IOException failure = new IOException("as Scala may throw");
    assertThatThrownBy(() -> Parallel.forEach(50, 3, job -> throwUndeclared(failure)))
        .hasCause(failure);
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void throwUndeclared(Throwable failure) throws T {
    throw (T) failure;
  }

  @Test
  void theFirstFailureReachesTheCaller() {
    assertThatThrownBy(
            () ->
                Parallel.forEach(
                    100,
                    3,
                    job -> {
                      if (job >= 40) {
                        throw new IllegalStateException("job " + job);
                      }
                    }))
        .hasMessage("job 40");
  }
}
