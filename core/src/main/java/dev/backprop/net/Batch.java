package dev.backprop.net;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.Transfers;
import org.jspecify.annotations.Nullable;

/** Some of the samples, in the layout of a pass. Threads may load different panels. */
final class Batch {
  final PanelMatrix inputsWithOnes;
  final PanelMatrix inputs;
  final PanelMatrix targets;

  /** How much each target counts: 0 if it is missing or pads a panel. A softmax has one row. */
  final PanelMatrix weights;

  private final Samples samples;
  private final @Nullable Goal goal;
  private final Transfers transfers;
  private final int lanes;
  private final int lead;

  /** The underlying row of each column, or -1. Panels lie a cache line apart. */
  private final int[] rows;

  /**
   * The row that each column's inputs come from. A column with no case repeats the panel's first,
   * since on zeros the network might not be finite, and a weight of 0 cannot cancel that.
   */
  private final int[] sources;

  private final int rowsStride;

  /** For each panel, whether its weights are known to be all ones. */
  private final boolean[] uniform;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the reads of prefetch.
  private double touched;

  /** A batch that fills the inputs of a pass, and also targets if there is a goal. */
  Batch(Samples samples, @Nullable Goal goal, Pass pass) {
    this(samples, goal, pass.layout, pass.inputs.withOnes, pass.inputs.depth());
  }

  /** A batch with inputs of its own, which {@link Pass#use} can switch to. */
  Batch(Samples samples, Goal goal, Layout layout) {
    this(samples, goal, layout, layout.withOnes(samples.inputs().width(), 0), 0);
  }

  private Batch(
      Samples samples, @Nullable Goal goal, Layout layout, PanelMatrix withOnes, int lead) {
    this.samples = samples;
    this.goal = goal;
    this.lead = lead;
    inputsWithOnes = withOnes;
    inputs = withOnes.rows(1, withOnes.rows() - 1);
    int width = goal == null ? 0 : samples.targets().width();
    targets = layout.matrix(width);
    weights = layout.matrix(goal != null && goal.kind == Goal.Kind.SOFTMAX ? 1 : width);
    transfers = Transfers.of(layout.precision());
    lanes = layout.lanes();
    rowsStride = layout.narrow() ? 1 : 16;
    rows = new int[layout.panels() * rowsStride];
    sources = new int[rows.length];
    uniform = new boolean[layout.panels()];
  }

  /**
   * Loads a panel with one time step of the cases at places {@code first} to {@code end - 1} of an
   * order, or as many of them as fit.
   *
   * @param order null for the samples' own
   */
  void load(int panel, int @Nullable [] order, int first, int end, int time) {
    int at = panel * rowsStride;
    boolean full = findRows(at, order, first, end, time);
    transfers.gather(inputs, panel, samples.inputs(), sources, at);
    if (goal == null) {
      return;
    }
    transfers.gather(targets, panel, samples.targets(), rows, at);
    if (!full || !goal.uniform) {
      weigh(goal, panel);
      uniform[panel] = false;
    } else if (!uniform[panel]) {
      weights.fill(panel, 1);
      uniform[panel] = true;
    }
  }

  /** Fetches some cases from memory together, which takes little longer than fetching one. */
  void prefetch(int[] order, int first, int end) {
    double sum = 0;
    for (int place = first; place < Math.min(end, order.length); place++) {
      int row = samples.start(order[place]);
      sum += Transfers.touch(samples.inputs(), row) + Transfers.touch(samples.targets(), row);
    }
    touched = sum;
  }

  private boolean findRows(int at, int @Nullable [] order, int first, int end, int time) {
    boolean full = true;
    for (int lane = 0; lane < lanes; lane++) {
      int place = first + lane;
      int index = place >= end ? -1 : order == null ? place : order[place];
      boolean present = index >= 0 && time < samples.length(index);
      rows[at + lane] = present ? samples.start(index) + time : -1;
      sources[at + lane] = index < 0 && lane > 0 ? sources[at] : rows[at + lane];
      full &= present;
    }
    return full;
  }

  private void weigh(Goal goal, int panel) {
    boolean perCase = goal.kind == Goal.Kind.SOFTMAX;
    for (int lane = 0; lane < lanes; lane++) {
      int row = rows[panel * rowsStride + lane];
      double weight = row < 0 ? 0 : samples.weight(row);
      for (int output = 0; output < weights.rows(); output++) {
        weights.set(output, panel, lane, weight * goal.outputWeights[output]);
      }
      for (int output = 0; goal.hasMissing && output < targets.rows(); output++) {
        if (Double.isNaN(targets.get(output, panel, lane))) {
          targets.set(output, panel, lane, 0);
          weights.set(perCase ? 0 : output, panel, lane, 0);
        }
      }
    }
  }

  /** Starts sequences: zeroes a pass's state, and fills its delay lines from the samples' lead. */
  void begin(Pass pass, int @Nullable [] order, int first, int end) {
    pass.reset();
    int fedBack = Math.min(samples.lead(), pass.output.depth());
    for (int time = -1; time >= -Math.min(samples.lead(), Math.max(lead, fedBack)); time--) {
      findRows(0, order, first, end, time);
      if (time >= -lead) {
        transfers.gather(inputs, time, samples.inputs(), sources, 0);
      }
      if (time >= -fedBack) {
        transfers.gather(pass.outputs(), time, samples.targets(), sources, 0);
        zeroMissing(pass.outputs(), time);
      }
    }
  }

  static void zeroMissing(PanelMatrix values, int panel) {
    for (int row = 0; row < values.rows(); row++) {
      for (int lane = 0; lane < values.lanes(); lane++) {
        if (Double.isNaN(values.get(row, panel, lane))) {
          values.set(row, panel, lane, 0);
        }
      }
    }
  }

  /** The length of the longest of some cases. */
  int longest(int @Nullable [] order, int first, int end) {
    int longest = 0;
    for (int place = first; place < end; place++) {
      longest = Math.max(longest, samples.length(order == null ? place : order[place]));
    }
    return longest;
  }

  /** Whether a column holds a row of the samples. */
  boolean holds(int panel, int lane) {
    return rows[panel * rowsStride + lane] >= 0;
  }

  /** Writes each column of a panel at the row that it was loaded from. */
  void unload(PanelMatrix values, int panel, Rows outputs) {
    transfers.scatter(values, panel, outputs, rows, panel * rowsStride);
  }
}
