package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.Team;
import dev.backprop.kernel.Warmup;
import java.util.concurrent.atomic.AtomicInteger;

/** A network with fixed weights, ready to run on many rows. Threads may share it. */
public final class Evaluator {
  private static final int CHUNK_CASES = 64;

  /** The chunks that a thread claims at once. */
  private static final int RUN = 8;

  private final Network network;
  private final Precision precision;
  private final Weights weights;

  public Evaluator(Network network, double[] weights, Precision precision) {
    this.network = network;
    this.precision = precision;
    this.weights = new Weights(network, precision).load(weights);
  }

  /** Writes a row of outputs for each row of inputs. With delays, the rows are one sequence. */
  public void predict(Rows inputs, Rows outputs, int threads) {
    if (inputs.count() == 0) {
      return;
    }
    Samples samples = Samples.unlabelled(inputs, outputs);
    if (network.memory() > 0) {
      samples = samples.sequences(new int[] {0}, new int[] {inputs.count()}, 0);
    }
    simulate(samples, outputs, threads);
  }

  /** Runs each case, and writes its outputs at the rows that it has in the samples. */
  public void simulate(Samples samples, Rows outputs, int threads) {
    Goal.checkOutputs(network, samples, outputs);
    int count = samples.count();
    Warmup.expect((double) count * samples.longest() * network.weightCount());
    boolean timed = Job.timed(network, samples);
    // A large network's weights come from far in memory, so more cases share each trip.
    int chunk = network.weightCount() > 100_000 ? 4 * CHUNK_CASES : CHUNK_CASES;
    int panels =
        timed
            ? Job.window(network, samples)
            : PanelMatrix.ceilDiv(Math.min(count, chunk), precision.panelLanes());
    Layout layout = new Layout(precision, count == 1, timed, panels, Layout.Use.FORWARD);
    int cases = layout.lanes() * (timed ? 1 : Math.max(1, panels));
    int chunks = PanelMatrix.ceilDiv(count, cases);
    int slots = Job.slots(network, (double) count * samples.longest(), Math.min(threads, chunks));
    int run = Math.max(1, Math.min(RUN, chunks / (RUN * slots)));
    AtomicInteger next = new AtomicInteger();
    new Team(slots)
        .run(
            slots,
            slot -> {
              Pass pass = new Pass(network, layout);
              Batch batch = new Batch(samples, null, pass);
              for (int claimed; (claimed = next.getAndAdd(run)) < chunks; ) {
                for (int index = claimed; index < Math.min(chunks, claimed + run); index++) {
                  int end = (int) Math.min(count, (index + 1L) * cases);
                  if (timed) {
                    runSequences(pass, batch, index * cases, end, outputs);
                  } else {
                    runCases(pass, batch, index * cases, end, outputs);
                  }
                }
              }
            });
  }

  private void runCases(Pass pass, Batch batch, int first, int end, Rows outputs) {
    int lanes = pass.layout.lanes();
    int panels = PanelMatrix.ceilDiv(end - first, lanes);
    for (int panel = 0; panel < panels; panel++) {
      batch.load(panel, null, first + panel * lanes, end, 0);
    }
    pass.forward(weights, 0, panels);
    for (int panel = 0; panel < panels; panel++) {
      batch.unload(pass.outputs(), panel, outputs);
    }
  }

  private void runSequences(Pass pass, Batch batch, int first, int end, Rows outputs) {
    int length = batch.longest(null, first, end);
    batch.begin(pass, null, first, end);
    for (int time = 0; time < length; time++) {
      int panel = pass.panelOf(time);
      batch.load(panel, null, first, end, time);
      pass.forward(weights, panel, panel + 1);
      batch.unload(pass.outputs(), panel, outputs);
    }
  }

  /** A runner with these weights, for one thread. */
  public Runner runner() {
    return new Runner(network, precision, weights);
  }
}
