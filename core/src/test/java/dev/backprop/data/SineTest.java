package dev.backprop.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SineTest {
  private static void assertStrict(DoubleStream angles) {
    DoubleStream wrong =
        angles
            .flatMap(z -> DoubleStream.of(z, -z, z + Math.PI / 2))
            .filter(z -> Double.compare(Sine.of(z), StrictMath.sin(z)) != 0);
    assertThat(wrong.limit(5).toArray()).isEmpty();
  }

  @Test
  void hasTheBitsOfStrictMathAtAnySize() {
    Random random = new Random(1);
    assertStrict(random.doubles(100_000, -20, 15).map(Math::exp));
    assertStrict(DoubleStream.of(0, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NaN));
  }

  @Test
  void hasThemWhereWholeTurnsCancel() {
    double gain = 2 * Math.PI / Dates.DAY;
    assertStrict(IntStream.range(0, 86_400).mapToDouble(second -> second * gain));
    assertStrict(IntStream.range(0, 130_000).mapToDouble(day -> day * 86_400.0 * gain));
  }
}
