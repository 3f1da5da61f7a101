package dev.backprop.net;

import dev.backprop.kernel.KroneckerSums;
import dev.backprop.kernel.Matrix;
import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Team;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** J'J of a static network, from the deltas of one backward pass for each output. */
final class StaticCurvature implements Curvature {
  private static final int MOST_NUMBERS = 1 << 19;

  /** Chunks are a multiple of this, so that the sums are cut at the same cases in each. */
  private static final int LEAST_CASES = 256;

  /** The panels that go forward and backward together, in the first cache. */
  private static final int GROUP = 8;

  private final Job job;
  private final Weights weights;
  private final Pass pass;
  private final Batch batch;
  private final int capacity;
  private final Matrix[] deltas;
  private final KroneckerSums sums;
  private final int slots;
  private final Team team;
  private final IntConsumer findDeltas = this::findDeltas;
  private boolean loaded;
  private int start;
  private int end;

  StaticCurvature(Job job, Weights weights) {
    this.job = job;
    this.weights = weights;
    Network network = job.network();
    double rows = 0;
    for (Block block : network.blocks()) {
      rows += block.fanIn() + (network.outputs() + 1.0) * block.width();
    }
    int fitting = Math.max(1, (int) (MOST_NUMBERS / rows / LEAST_CASES)) * LEAST_CASES;
    capacity = Math.min(job.samples().count(), fitting);
    int panels = Matrix.ceilDiv(capacity, job.precision().panelLanes());
    Layout layout = new Layout(job.precision(), false, false, panels, Layout.Use.DELTAS);
    pass = new Pass(network, layout);
    batch = new Batch(job.samples(), job.goal(), pass);
    deltas = new Matrix[pass.junctions.length];
    List<KroneckerSums.Factors> factors = new ArrayList<>();
    for (int i = 0; i < deltas.length; i++) {
      Junction junction = pass.junctions[i];
      Block block = junction.block;
      deltas[i] = layout.matrix(network.outputs() * block.width());
      factors.add(
          new KroneckerSums.Factors(junction.inputs(), deltas[i], block.width(), block.offset()));
    }
    slots = job.slots(capacity);
    team = new Team(slots);
    double products = (double) capacity * network.weightCount() * network.weightCount();
    sums = new KroneckerSums(factors, products < 1e6 ? 1 : job.threads());
  }

  @Override
  public void fill(NormalEquations equations) {
    int count = job.samples().count();
    for (start = 0; start < count; start = end) {
      end = Math.min(count, start + capacity);
      team.run(slots, findDeltas);
      sums.accumulate(
          end - start, start > 0, end == count ? equations : null, job.goal().lossScale());
    }
    loaded = count == capacity;
  }

  private void findDeltas(int slot) {
    int lanes = pass.layout.lanes();
    int panels = Matrix.ceilDiv(end - start, lanes);
    int last = Team.cut(panels, slots, slot + 1);
    for (int from = Team.cut(panels, slots, slot); from < last; from += GROUP) {
      int to = Math.min(last, from + GROUP);
      for (int panel = from; panel < to && !loaded; panel++) {
        batch.load(panel, null, start + panel * lanes, end, 0);
      }
      pass.forward(weights, from, to);
      for (int output = 0; output < pass.outputs().rows(); output++) {
        backward(output, from, to);
      }
    }
  }

  private void backward(int output, int from, int to) {
    for (int panel = from; panel < to; panel++) {
      pass.clearGradients(panel);
      pass.output.gradient.clear(panel);
      for (int lane = 0; lane < pass.layout.lanes(); lane++) {
        double seed = job.goal().rootCurvature(pass, batch, output, panel, lane);
        pass.output.gradient.set(output, panel, lane, seed);
      }
    }
    pass.backward(weights, from, to);
    for (int i = 0; i < deltas.length; i++) {
      Matrix found = pass.junctions[i].deltas;
      for (int panel = from; panel < to; panel++) {
        deltas[i].copyRows(output * found.rows(), panel, found, 0, panel, found.rows());
      }
    }
  }
}
