package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rng;
import dev.backprop.kernel.Rows;
import dev.backprop.net.Samples;
import java.util.Arrays;

/**
 * The flip-flop task (Sussillo and Barak, 2013): each output must hold the sign of the last pulse
 * on its input. A net that learns it with n bits has 2^n stable points, on the corners of a cube.
 */
public final class FlipFlop {
  private static final double PULSE_CHANCE = 0.1;

  private FlipFlop() {}

  /** Random sequences in float32. Every bit is set in the first step. */
  public static Samples samples(int bits, int sequences, int length, long seed) {
    require(
        bits > 0 && sequences > 0 && length > 0 && (long) sequences * length <= 100_000_000,
        "there must be a bit, and 1 to 100,000,000 steps in all",
        bits + " bits in " + sequences + " sequences of " + length);
    Rows inputs = Rows.zeros(Precision.FLOAT32, sequences * length, bits);
    Rows targets = Rows.zeros(Precision.FLOAT32, sequences * length, bits);
    Rng random = new Rng(seed);
    for (int row = 0; row < inputs.count(); row++) {
      for (int bit = 0; bit < bits; bit++) {
        if (row % length == 0 || random.nextDouble() < PULSE_CHANCE) {
          inputs.set(row, bit, 2 * random.nextInt(2) - 1);
          targets.set(row, bit, inputs.get(row, bit));
        } else {
          targets.set(row, bit, targets.get(row - 1, bit));
        }
      }
    }
    int[] starts = new int[sequences];
    int[] lengths = new int[sequences];
    Arrays.setAll(starts, sequence -> sequence * length);
    Arrays.fill(lengths, length);
    return Samples.of(inputs, targets).sequences(starts, lengths, 0);
  }
}
