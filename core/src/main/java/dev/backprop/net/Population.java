package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Matrix;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.RowLoops;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.Transfers;

/**
 * Networks of one wiring, each with its own weights and state, stepped together. Use it from one
 * thread at a time; for several threads, give each a population of its own.
 */
public final class Population {
  /** Up to this many weights, a panel of members fits in the first cache, one member to a lane. */
  private static final int FEW_WEIGHTS = 400;

  /** The members that share a pass. */
  private record Group(Timeline timeline, Multiplier weights, Matrix inputs) {}

  /** Weights with a column for each member, stored [to][from]. */
  private record LaneWeights(Matrix[] blocks, RowLoops loops) implements Multiplier {
    @Override
    public void multiply(Junction junction, int fromPanel, int toPanel) {
      for (int panel = fromPanel; panel < toPanel; panel++) {
        loops.laneProducts(junction.sums, blocks[junction.index], junction.inputs(), panel);
      }
    }

    @Override
    public long version() {
      return 0;
    }
  }

  private final Network network;
  private final int size;
  private final int lanes;
  private final Group[] groups;
  private final Transfers transfers;

  /** The member in each lane of each group, or -1. */
  private final int[] members;

  /** A member for each vector of weights. Every state is zero. */
  public Population(Network network, double[][] weights, Precision precision) {
    this.network = network;
    size = weights.length;
    boolean narrow = network.weightCount() > FEW_WEIGHTS || size == 1;
    lanes = narrow ? 1 : precision.panelLanes();
    groups = new Group[Matrix.ceilDiv(size, lanes)];
    for (int group = 0; group < groups.length; group++) {
      groups[group] =
          new Group(
              new Timeline(network, precision, narrow, Layout.Use.FORWARD),
              narrow
                  ? new Weights(network, precision).load(weights[group])
                  : laneWeights(network, weights, group * lanes, precision),
              Matrix.panels(precision, narrow, network.inputs(), 0, 1));
    }
    transfers = Transfers.of(precision);
    members = new int[groups.length * lanes];
    for (int i = 0; i < members.length; i++) {
      members[i] = i < size ? i : -1;
    }
  }

  private static Multiplier laneWeights(
      Network network, double[][] weights, int first, Precision precision) {
    Matrix[] matrices = new Matrix[network.blocks().size()];
    int count = Math.min(precision.panelLanes(), weights.length - first);
    for (int index = 0; index < matrices.length; index++) {
      Block block = network.blocks().get(index);
      matrices[index] = Matrix.zeros(precision, block.rows() * block.width(), 1);
      for (int lane = 0; lane < count; lane++) {
        Weights.checkLength(weights[first + lane], network.weightCount());
        for (int from = 0; from < block.rows(); from++) {
          for (int to = 0; to < block.width(); to++) {
            double weight = weights[first + lane][block.offset() + from * block.width() + to];
            matrices[index].set(to * block.rows() + from, 0, lane, weight);
          }
        }
      }
    }
    return new LaneWeights(matrices, RowLoops.of(precision));
  }

  /** Sets the inputs of the steps to come: a row for each member. They are zero at first. */
  public void setInputs(Rows inputs) {
    checkRows(inputs, network.inputs());
    for (int group = 0; group < groups.length; group++) {
      transfers.gather(groups[group].inputs, 0, inputs, members, group * lanes);
    }
  }

  /** Takes some steps, with the inputs held. */
  public void advance(int steps) {
    for (Group group : groups) { // A group takes all its steps while its weights are in the cache.
      Timeline timeline = group.timeline;
      for (int step = 0; step < steps; step++) {
        int panel = timeline.next();
        if (step < timeline.pass.layout.panels()) {
          timeline.pass.inputs.values.copy(panel, group.inputs, 0);
        }
        timeline.step(group.weights);
      }
    }
  }

  /** Sets every state to zero. */
  public void reset() {
    for (Group group : groups) {
      group.timeline.reset();
    }
  }

  /** Copies out the outputs of the last step: a row for each member. */
  public void readOutputs(Rows outputs) {
    checkRows(outputs, network.outputs());
    for (int group = 0; group < groups.length; group++) {
      Timeline timeline = groups[group].timeline;
      transfers.scatter(timeline.pass.outputs(), timeline.last(), outputs, members, group * lanes);
    }
  }

  private void checkRows(Rows rows, int width) {
    if (rows.count() != size || rows.width() != width) {
      require(
          false,
          "there must be " + size + " rows of " + width + " numbers",
          rows.count() + " rows of " + rows.width());
    }
  }

  /** Copies out a member's state, laid out as {@link Runner} says. */
  public void readState(int member, double[] state) {
    groups[member / lanes].timeline.readState(member % lanes, state);
  }

  public void writeState(int member, double[] state) {
    groups[member / lanes].timeline.writeState(member % lanes, state);
  }
}
