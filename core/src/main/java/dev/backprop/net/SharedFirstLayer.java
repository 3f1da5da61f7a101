package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Products;
import dev.backprop.kernel.Team;

/**
 * A large first layer whose units are shared out among threads. Each thread loads every case for
 * itself, so neither the inputs nor these weights ever move from one core's cache to another's. To
 * the rest of the pass this is the network's weights, with the first product already done.
 */
final class SharedFirstLayer implements Multiplier {
  /** Loading the cases costs a thread as much as about 8 units do. */
  private static final int FEWEST_UNITS = 64;

  private static final int FEWEST_INPUTS = 64;

  private final Weights weights;
  private final Junction junction;
  private final Products products;

  /** For each slot, all of the cases. */
  final Batch[] batches;

  /** Where the units of each slot start, and then where the last ones end. */
  final int[] cuts;

  SharedFirstLayer(Job job, Weights weights, Pass pass, int slots) {
    this.weights = weights;
    junction = pass.junctions[0];
    products = Products.of(job.precision());
    batches = new Batch[slots];
    cuts = new int[slots + 1];
    int lanes = job.precision().panelLanes();
    int panels = PanelMatrix.ceilDiv(junction.block.width(), lanes);
    for (int slot = 0; slot < slots; slot++) {
      batches[slot] = new Batch(job.samples(), job.goal(), pass.layout);
      cuts[slot + 1] = Math.min(junction.block.width(), lanes * Team.cut(panels, slots, slot + 1));
    }
  }

  /** Whether that moves less between cores than sharing out the cases would. */
  static boolean pays(Pass pass, int slots, int cases) {
    Block block = pass.junctions[0].block;
    return slots > 1
        && !pass.inputs.summed
        && pass.junctions[0].inputs() == pass.inputs.withOnes
        && block.width() >= FEWEST_UNITS * slots
        && block.fanIn() >= Math.max(FEWEST_INPUTS, cases / 2);
  }

  /** Finds the sums of a slot's units in the first panels of its batch. */
  void forward(int slot, int panels) {
    products.forward(
        junction.sums, cuts[slot], cuts[slot + 1], weights.matrix(0), inputs(slot), 0, panels);
  }

  PanelMatrix inputs(int slot) {
    return batches[slot].inputsWithOnes;
  }

  @Override
  public void multiply(Junction other, int fromPanel, int toPanel) {
    if (other != junction) {
      weights.multiply(other, fromPanel, toPanel);
    }
  }

  @Override
  public long version() {
    return weights.version();
  }
}
