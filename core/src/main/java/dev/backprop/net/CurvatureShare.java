package dev.backprop.net;

import dev.backprop.kernel.KroneckerSums;
import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Team;
import dev.backprop.kernel.Transfers;
import java.util.List;
import java.util.function.IntConsumer;

/** The sums for J'J over a run of cases, from the deltas of a backward pass for each output. */
final class CurvatureShare {
  private static final int MOST_NUMBERS = 1 << 19;

  /** Chunks are a multiple of this, so that the sums are cut at the same cases in each. */
  private static final int LEAST_CASES = 256;

  /** The panels that go forward and backward together, in the first cache. */
  private static final int GROUP = 8;

  private final Job job;
  private final Weights weights;
  private final Pass pass;
  private final Batch batch;
  private final int first;
  private final int last;
  private final int capacity;
  private final KroneckerSums.Factors[] factors;
  final KroneckerSums sums;
  private final int slots;
  private final Team team;
  private final IntConsumer findDeltas = this::findDeltas;
  private boolean loaded;
  private int start;
  private int end;

  CurvatureShare(Job job, Weights weights, int first, int last, int threads) {
    this.first = first;
    this.last = last;
    this.job = job;
    this.weights = weights;
    Network network = job.network();
    double rows = 0;
    for (Block block : network.blocks()) {
      rows += block.fanIn() + (network.outputs() + 1.0) * block.width();
    }
    int fitting =
        Math.max(1, (int) ((threads == 1 ? MOST_NUMBERS / 8 : MOST_NUMBERS) / rows / LEAST_CASES))
            * LEAST_CASES;
    capacity = Math.min(last - first, fitting);
    KroneckerSums.requireMemory(rows * (capacity + 2.0 * job.precision().panelLanes()));
    int panels = PanelMatrix.ceilDiv(capacity, job.precision().panelLanes());
    Layout layout = new Layout(job.precision(), false, false, panels, Layout.Use.DELTAS);
    pass = new Pass(network, layout);
    batch = new Batch(job.samples(), job.goal(), pass);
    factors = new KroneckerSums.Factors[pass.junctions.length];
    for (int i = 0; i < factors.length; i++) {
      Block block = pass.junctions[i].block;
      int cases = panels * layout.lanes();
      factors[i] =
          new KroneckerSums.Factors(
              PanelMatrix.panels(job.precision(), true, cases, 0, block.rows()),
              block.rows(),
              PanelMatrix.panels(
                  job.precision(), true, cases, 0, network.outputs() * block.width()),
              block.width(),
              network.outputs(),
              block.offset());
    }
    slots = Job.slots(network, capacity, threads);
    team = new Team(slots);
    sums = new KroneckerSums(List.of(factors), threads);
  }

  void sum() {
    for (start = first; start < last; start = end) {
      end = Math.min(last, start + capacity);
      team.run(slots, findDeltas);
      sums.accumulate(end - start, start > first);
    }
    loaded = last - first == capacity;
  }

  private void findDeltas(int slot) {
    int lanes = pass.layout.lanes();
    int panels = PanelMatrix.ceilDiv(end - start, lanes);
    int stop = Team.cut(panels, slots, slot + 1);
    for (int from = Team.cut(panels, slots, slot); from < stop; from += GROUP) {
      int to = Math.min(stop, from + GROUP);
      for (int panel = from; panel < to && !loaded; panel++) {
        batch.load(panel, null, start + panel * lanes, end, 0);
      }
      pass.forward(weights, from, to);
      // The first block reads only the samples, which do not change.
      for (int i = loaded ? 1 : 0; i < factors.length; i++) {
        keep(factors[i].inputs(), 0, pass.junctions[i].inputs(), from, to);
      }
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
    for (int i = 0; i < factors.length; i++) {
      keep(factors[i].deltas(), output * factors[i].width(), pass.junctions[i].deltas, from, to);
    }
  }

  private static void keep(
      PanelMatrix factor, int firstColumn, PanelMatrix values, int from, int to) {
    Transfers transfers = Transfers.of(values.precision());
    for (int panel = from; panel < to; panel++) {
      transfers.spread(factor, panel * values.lanes(), firstColumn, values, panel);
    }
  }
}
