package dev.backprop.net;

import dev.backprop.kernel.Loops;
import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Transfers;
import dev.backprop.util.Checks;
import java.util.ArrayList;
import java.util.List;

/**
 * J'J of sequences, with sensitivities carried forward in time, so that the cost is linear in their
 * length (Williams and Zipser, 1989).
 *
 * <p>Each value v that is an output, or that a later step reads, has a row of derivatives by the
 * weights. A backward pass through one step gives the parts of {@code dv/dw = (direct effect of w)
 * + sum over past values p of (dv/dp) dp/dw}.
 */
final class TimedCurvature implements Curvature {
  /** A signal whose rows are kept, from {@code base} on, for each unit in a ring over time. */
  private record Memory(Signal signal, int base) {
    int size() {
      return signal.values.rows();
    }

    int row(int unit, int time) {
      return base + time % (signal.depth() + 1) * size() + unit;
    }
  }

  private final Job job;
  private final Weights weights;
  private final Pass pass;
  private final Batch batch;
  private final Memory[] memories;
  private final int rowsPerCase;

  /** A panel for each row of derivatives. */
  private final PanelMatrix rows;

  private final Loops loops;
  private final Transfers transfers;

  TimedCurvature(Job job, Weights weights) {
    this.job = job;
    this.weights = weights;
    int window = Job.window(job.network(), job.samples());
    boolean narrow = job.samples().count() == 1;
    pass =
        new Pass(
            job.network(), new Layout(job.precision(), narrow, true, window, Layout.Use.DELTAS));
    batch = new Batch(job.samples(), job.goal(), pass);
    List<Memory> kept = new ArrayList<>();
    long count = 0;
    for (Signal signal : pass.signals) {
      if (signal.depth() > 0 || signal == pass.output) {
        kept.add(new Memory(signal, (int) count));
        count += (signal.depth() + 1L) * signal.values.rows();
      }
    }
    memories = kept.toArray(new Memory[0]);
    int size = job.network().weightCount();
    Checks.requireMemory(
        (double) Double.BYTES * count * pass.layout.lanes() * size,
        "least squares through time on " + size + " weights",
        "use shorter delays or a trainer such as lbfgs or adam");
    rowsPerCase = (int) count;
    rows = PanelMatrix.panels(job.precision(), true, size, 0, rowsPerCase * pass.layout.lanes());
    loops = Loops.of(job.precision());
    transfers = Transfers.of(job.precision());
  }

  @Override
  public void fill(NormalEquations equations) {
    int count = job.samples().count();
    for (int first = 0; first < count; first += pass.layout.lanes()) {
      int end = Math.min(count, first + pass.layout.lanes());
      int length = batch.longest(null, first, end);
      batch.begin(pass, null, first, end);
      for (int time = 0; time < length; time++) {
        int panel = pass.panelOf(time);
        batch.load(panel, null, first, end, time);
        pass.forward(weights, panel, panel + 1);
        for (Memory memory : memories) {
          for (int unit = 0; unit < memory.size(); unit++) {
            differentiate(memory, unit, time, panel, equations);
          }
        }
      }
    }
  }

  private void differentiate(
      Memory memory, int unit, int time, int panel, NormalEquations equations) {
    pass.clearStepGradients(panel);
    memory.signal.gradient.fillRow(unit, panel, 1);
    pass.backward(weights, panel, panel + 1);
    for (int lane = 0; lane < pass.layout.lanes(); lane++) {
      if (!batch.holds(panel, lane)) {
        continue;
      }
      int row = lane * rowsPerCase + memory.row(unit, time);
      for (Junction junction : pass.junctions) {
        transfers.outer(
            rows, junction.block.offset(), row, junction.inputs(), junction.deltas, panel, lane);
      }
      addPast(row, time, panel, lane);
      if (memory.signal == pass.output) {
        double root = job.goal().rootCurvature(pass, batch, unit, panel, lane);
        if (root > 0) {
          equations.addRow(rows, row, root * Math.sqrt(job.goal().lossScale()));
        }
      }
    }
  }

  private void addPast(int row, int time, int panel, int lane) {
    for (Memory past : memories) {
      for (int delay : past.signal.delays) {
        for (int unit = 0; delay <= time && unit < past.size(); unit++) {
          double effect = past.signal.gradient.get(unit, panel - delay, lane);
          if (effect != 0) {
            loops.addPanel(rows, row, effect, lane * rowsPerCase + past.row(unit, time - delay));
          }
        }
      }
    }
  }
}
