package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Patch;
import dev.backprop.kernel.Team;
import dev.backprop.kernel.Update;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The sweep for long batches and for sequences. The cases are cut into a fixed number of shares,
 * each with a gradient of its own. A thread takes its shares through its own pass, a chunk at a
 * time, and the gradients are then added in pairs, as a tree. A thread adds the pairs that are
 * wholly its own, so that little has to cross between cores.
 */
final class SweepByCases extends Sweep {
  private static final int CHUNK_CASES = 128;
  private static final int MOST_SHARES = 32;
  private static final int PREFETCHED = 16;
  private static final double MOST_GRADIENT_NUMBERS = 1.6e7;

  /** The additions that are worth a second thread. */
  private static final double SHARED_ADDITIONS = 20_000;

  /** One thread's matrices. */
  private record Bench(Pass pass, Batch batch, Scorer scorer) {}

  private final Layout layout;
  private final int chunkCases;
  private final int shares;
  private final Bench[] benches;
  private final Weights[] gradients;
  private final Patch[] wholeBlocks;
  private final Patches.Part[][] parts;
  private final @Nullable Batch[] kept;
  private final @Nullable NarrowGradient narrowFirst;
  private final IntConsumer sumShares = this::sumShares;
  private final IntConsumer addShares = this::addShares;

  /** Whether the loaded cases are kept. Most sweeps wait to see that a second run comes. */
  private boolean keeps;

  SweepByCases(
      Job job,
      Weights weights,
      int size,
      boolean backward,
      double dropout,
      Consumer<Patches.Part> finish) {
    super(job, weights, size, finish);
    Network network = job.network();
    layout = layout(job, size, backward, dropout);
    chunkCases = layout.lanes() * (layout.timed() ? 1 : layout.panels());
    int chunks = PanelMatrix.ceilDiv(size, chunkCases);
    double numbers = Weights.paddedCount(network, job.precision());
    int wanted = layout.timed() ? chunks : Integer.highestOneBit(chunks / 4);
    int affordable = (int) Math.min(MOST_SHARES, MOST_GRADIENT_NUMBERS / numbers);
    shares = backward ? Math.max(1, Math.min(wanted, affordable)) : chunks;
    benches = new Bench[Math.min(shares, job.slots(size))];
    for (int slot = 0; slot < benches.length; slot++) {
      Pass pass = new Pass(network, layout);
      benches[slot] =
          new Bench(pass, new Batch(job.samples(), job.goal(), pass), new Scorer(job.goal(), pass));
    }
    gradients = new Weights[backward ? shares : 0];
    for (int share = 0; share < gradients.length; share++) {
      gradients[share] = new Weights(network, job.precision());
    }
    wholeBlocks = new Patch[network.blocks().size()];
    for (int i = 0; i < wholeBlocks.length; i++) {
      Block block = network.blocks().get(i);
      wholeBlocks[i] = new Patch(0, block.rows(), 0, block.width());
    }
    int adders = (int) Math.max(1, Math.min(benches.length, numbers * shares / SHARED_ADDITIONS));
    parts = Patches.deal(network, job.precision(), adders);
    kept = new Batch[repeats ? chunks : 0];
    Block firstBlock = network.blocks().get(0);
    narrowFirst =
        backward && repeats && size > 1 && NarrowGradient.pays(firstBlock, job.precision())
            ? new NarrowGradient(firstBlock, job.precision(), chunks, benches.length)
            : null;
    keeps = narrowFirst != null;
  }

  private static Layout layout(Job job, int size, boolean backward, double dropout) {
    int panels;
    if (!job.timed()) {
      panels = PanelMatrix.ceilDiv(Math.min(size, CHUNK_CASES), job.precision().panelLanes());
    } else if (backward) {
      panels = Math.min(job.samples().longest(), job.truncation());
    } else {
      panels = Job.window(job.network(), job.samples());
    }
    Layout.Use use = backward ? Layout.Use.GRADIENT : Layout.Use.FORWARD;
    return new Layout(job.precision(), size == 1, job.timed(), panels, use, dropout);
  }

  @Override
  void sweep() {
    team.run(benches.length, sumShares);
    if (layout.backward()) {
      team.run(parts.length, addShares);
    }
    keeps = repeats;
  }

  private int sharesInUse() {
    return Math.min(shares, PanelMatrix.ceilDiv(count, chunkCases));
  }

  private void sumShares(int slot) {
    int chunks = PanelMatrix.ceilDiv(count, chunkCases);
    int used = sharesInUse();
    int endShare = Team.cut(used, benches.length, slot + 1);
    int firstShare = Team.cut(used, benches.length, slot);
    for (int share = firstShare; share < endShare; share++) {
      int firstChunk = Team.cut(chunks, used, share);
      int endChunk = Team.cut(chunks, used, share + 1);
      for (int chunk = firstChunk; chunk < endChunk; chunk++) {
        if (layout.timed()) {
          sumSequences(benches[slot], chunk, share, chunk > firstChunk);
        } else {
          sumCases(slot, chunk, share, chunk > firstChunk);
        }
      }
      if (narrowFirst != null) {
        narrowFirst.finish(slot, gradients[share].matrix(0));
      }
    }
    for (int gap = 1; layout.backward() && gap < endShare - firstShare; gap *= 2) {
      for (int share = PanelMatrix.roundUp(firstShare, 2 * gap);
          share + gap < used;
          share += 2 * gap) {
        for (int block = 0;
            Math.min(used, share + 2 * gap) <= endShare && block < wholeBlocks.length;
            block++) {
          addShare(share, share + gap, block, wholeBlocks[block]);
        }
      }
    }
  }

  private void sumCases(int slot, int chunk, int share, boolean add) {
    Bench bench = benches[slot];
    int from = first + chunk * chunkCases;
    int end = Math.min(first + count, from + chunkCases);
    int panels = PanelMatrix.ceilDiv(end - from, layout.lanes());
    Batch batch = keeps ? kept[chunk] : null;
    if (batch == null) {
      batch = keeps ? new Batch(job.samples(), job.goal(), layout) : bench.batch;
      for (int panel = 0; panel < panels; panel++) {
        batch.load(panel, order, from + panel * layout.lanes(), end, 0);
      }
    }
    if (keeps) {
      kept[chunk] = batch;
      bench.pass.use(batch);
    }
    int firstPanel = chunk * layout.panels();
    bench.pass.seedDropout(seed, firstPanel);
    bench.pass.forward(weights, 0, panels);
    for (int panel = 0; panel < panels; panel++) {
      losses[firstPanel + panel] = score(bench, batch, panel);
    }
    if (layout.backward()) {
      bench.pass.backward(weights, 0, panels);
      Junction[] junctions = bench.pass.junctions;
      if (narrowFirst != null) {
        narrowFirst.add(slot, chunk, junctions[0], end - from, add);
      }
      for (int block = firstWideBlock(); !layout.narrow() && block < junctions.length; block++) {
        junctions[block].keepDeltas(0, panels);
      }
      addGradient(bench.pass, gradients[share], end - from, add);
    }
  }

  private void sumSequences(Bench bench, int chunk, int share, boolean add) {
    int from = first + chunk * chunkCases;
    int end = Math.min(first + count, from + chunkCases);
    int length = bench.batch.longest(order, from, end);
    Pass pass = bench.pass;
    bench.batch.begin(pass, order, from, end);
    double loss = 0;
    for (int time = 0; time < length; time += layout.panels()) {
      int steps = Math.min(layout.panels(), length - time);
      pass.seedDropout(seed, ((long) chunk << 32) + time);
      for (int step = 0; step < steps; step++) {
        bench.batch.load(
            step, order, from, end, time + step); // Together, their cache misses overlap.
      }
      for (int step = 0; step < steps; step++) {
        pass.forward(weights, step, step + 1);
        loss += score(bench, bench.batch, step);
      }
      if (layout.backward() && layout.narrow()) {
        pass.backward(weights, 0, steps);
        addGradient(pass, gradients[share], steps, add || time > 0);
      } else if (layout.backward()) {
        backwardByStretches(pass, gradients[share], steps, add || time > 0);
      }
      pass.roll(steps);
    }
    losses[chunk] = loss;
  }

  private double score(Bench bench, Batch batch, int panel) {
    if (outputs != null) {
      batch.unload(bench.pass.outputs(), panel, outputs);
    }
    return bench.scorer.score(batch, panel);
  }

  private void backwardByStretches(Pass pass, Weights gradient, int steps, boolean add) {
    for (int stretch = (steps - 1) / Junction.STRETCH; stretch >= 0; stretch--) {
      int from = stretch * Junction.STRETCH;
      int to = Math.min(steps, from + Junction.STRETCH);
      pass.backward(weights, from, to);
      for (int block = 0; block < wholeBlocks.length; block++) {
        pass.junctions[block].gradientOfStretch(
            gradient, wholeBlocks[block], stretch, to - from, add || to < steps);
      }
    }
  }

  private int firstWideBlock() {
    return narrowFirst == null ? 0 : 1;
  }

  private void addGradient(Pass pass, Weights gradient, int columns, boolean add) {
    if (layout.narrow() && !add) {
      gradient.clear();
    }
    for (int block = firstWideBlock(); block < wholeBlocks.length; block++) {
      if (layout.narrow()) {
        pass.junctions[block].addGradient(gradient, columns, 1);
      } else {
        pass.junctions[block].gradient(gradient, wholeBlocks[block], columns, add);
      }
    }
  }

  private void addShares(int slot) {
    int used = sharesInUse();
    for (Patches.Part part : parts[slot]) {
      for (int gap = 1; gap < used; gap *= 2) {
        for (int share = 0; share + gap < used; share += 2 * gap) {
          if (owner(share, used) != owner(Math.min(used, share + 2 * gap) - 1, used)) {
            addShare(share, share + gap, part.block(), part.patch());
          }
        }
      }
      finish.accept(part);
    }
  }

  private int owner(int share, int used) {
    return ((share + 1) * benches.length - 1) / used;
  }

  private void addShare(int to, int from, int block, Patch patch) {
    Update.add(gradients[to].matrix(block), gradients[from].matrix(block), patch);
  }

  @Override
  Weights gradient() {
    return gradients[0];
  }

  /**
   * A step of plain gradient descent on one case of a static network, which adds {@code scale}
   * times its gradient straight to the weights. Returns its loss.
   */
  double stepOnOne(int @Nullable [] order, int place, long seed, double scale) {
    Bench bench = benches[0];
    bench.batch.load(0, order, place, place + 1, 0);
    if (order != null && place % PREFETCHED == 0) {
      bench.batch.prefetch(order, place, place + PREFETCHED);
    }
    bench.pass.seedDropout(seed, 0);
    bench.pass.forward(weights, 0, 1);
    double loss = bench.scorer.score(bench.batch, 0);
    bench.pass.backward(weights, 0, 1);
    for (Junction junction : bench.pass.junctions) {
      junction.addGradient(weights, 1, scale);
    }
    return loss;
  }
}
