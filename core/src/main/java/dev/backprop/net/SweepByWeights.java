package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Team;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The sweep for mini-batches and large networks. Threads share one pass: each takes some of its
 * cases forward and backward, and then some of the weights, for the gradient and the update. There
 * is one gradient, and each patch of it is used while it is still in the cache.
 */
final class SweepByWeights extends Sweep {
  private static final int MOST_CASES = 512;

  private final Pass pass;
  private final Batch batch;
  private final Scorer scorer;
  private final Weights gradient;
  private final int capacity;
  private final int lanes;
  private final int slots;
  private final Patches.Part[][] parts;
  private final @Nullable SharedFirstLayer shared;
  private final IntConsumer passUnits = this::passUnits;
  private final IntConsumer passCases = this::passCases;
  private final IntConsumer sumPatches = this::sumPatches;
  private boolean loaded;

  // The cases that the pass holds, counted within the run.
  private int start;
  private int end;

  SweepByWeights(
      Job job, Weights weights, int size, double dropout, Consumer<Patches.Part> finish) {
    super(job, weights, size, finish);
    lanes = job.precision().panelLanes();
    int panels = PanelMatrix.ceilDiv(size, lanes);
    if (size > 2 * MOST_CASES) {
      panels = PanelMatrix.ceilDiv(panels, PanelMatrix.ceilDiv(size, MOST_CASES));
    }
    capacity = panels * lanes;
    Layout layout = new Layout(job.precision(), false, false, panels, Layout.Use.GRADIENT, dropout);
    pass = new Pass(job.network(), layout);
    batch = new Batch(job.samples(), job.goal(), pass);
    scorer = new Scorer(job.goal(), pass);
    gradient = new Weights(job.network(), job.precision());
    slots = job.slots(Math.min(size, capacity));
    boolean sharesUnits = SharedFirstLayer.pays(pass, slots, capacity);
    shared = sharesUnits ? new SharedFirstLayer(job, weights, pass, slots) : null;
    parts =
        Patches.deal(
            job.network(), job.precision(), shared == null ? new int[slots + 1] : shared.cuts);
  }

  @Override
  void sweep() {
    for (start = 0; start < count; start = end) {
      end = Math.min(count, start + capacity);
      pass.seedDropout(seed, start / lanes);
      if (shared != null) {
        team.run(slots, passUnits);
      }
      team.run(Math.min(slots, PanelMatrix.ceilDiv(end - start, lanes)), passCases);
      team.run(slots, sumPatches);
    }
    loaded = repeats && order == null && count <= capacity;
  }

  private void passUnits(int slot) {
    SharedFirstLayer layer = Objects.requireNonNull(shared);
    int panels = PanelMatrix.ceilDiv(end - start, lanes);
    load(layer.batches[slot], 0, panels);
    layer.forward(slot, panels);
  }

  private void load(Batch target, int fromPanel, int toPanel) {
    for (int panel = fromPanel; panel < toPanel && !loaded; panel++) {
      target.load(panel, order, first + start + panel * lanes, first + end, 0);
    }
  }

  private void passCases(int slot) {
    int panels = PanelMatrix.ceilDiv(end - start, lanes);
    int from = Team.cut(panels, Math.min(slots, panels), slot);
    int to = Team.cut(panels, Math.min(slots, panels), slot + 1);
    if (shared == null) {
      load(batch, from, to);
    }
    pass.forward(shared == null ? weights : shared, from, to);
    for (int panel = from; panel < to; panel++) {
      losses[start / lanes + panel] =
          scorer.score(shared == null ? batch : shared.batches[slot], panel);
    }
    pass.backward(weights, from, to);
    for (Junction junction : pass.junctions) {
      junction.keepDeltas(from, to);
    }
  }

  private void sumPatches(int slot) {
    for (Patches.Part part : parts[slot]) {
      Junction junction = pass.junctions[part.block()];
      PanelMatrix inputs =
          shared != null && part.block() == 0 ? shared.inputs(slot) : junction.inputs();
      junction.gradient(gradient, part.patch(), inputs, end - start, start > 0);
      if (end == count) {
        finish.accept(part);
      }
    }
  }

  @Override
  Weights gradient() {
    return gradient;
  }
}
