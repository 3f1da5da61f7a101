package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.RowLoops;
import dev.backprop.kernel.Rows;
import dev.backprop.kernel.Transfers;
import dev.backprop.kernel.Warmup;

/**
 * Networks of one wiring, each with its own weights and state, stepped together. Use it from one
 * thread at a time; for several threads, give each a population of its own.
 */
public final class Population {
  /**
   * Up to this many weights, members go one to a lane. A panel is too little work for a call, so
   * several are stacked: the pass is that of a network in which each unit is that many rows.
   */
  private static final int FEW_WEIGHTS = 400;

  /** The members that share a pass. */
  private record Group(Timeline timeline, Multiplier weights, PanelMatrix inputs) {}

  /** Weights with a column for each member, stored [to][from][place in the stack]. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record LaneWeights(PanelMatrix[] matrices) implements Multiplier {
    @Override
    public void multiply(Junction junction, int fromPanel, int toPanel) {
      PanelMatrix matrix = matrices[junction.index];
      for (int panel = fromPanel; panel < toPanel; panel++) {
        RowLoops.of(matrix.precision())
            .laneProducts(junction.sums, matrix, junction.inputs(), panel, junction.block.bias());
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
  private final int stack;
  private final Group[] groups;
  private final Transfers transfers;
  private final PanelMatrix inputPanel;
  private final PanelMatrix outputPanel;
  private final double[] stackedState;

  /** The member in each lane of each panel, or -1. */
  private final int[] members;

  /** A member for each vector of weights. Every state is zero. */
  public Population(Network network, double[][] weights, Precision precision) {
    this.network = network;
    size = weights.length;
    boolean narrow = network.weightCount() > FEW_WEIGHTS || size <= RowLoops.STACK;
    for (Layer layer : network.layers()) {
      narrow |= layer.activation().equals(Activation.SOFTMAX); // It would mix the stacked rows.
    }
    lanes = narrow ? 1 : precision.panelLanes();
    stack = narrow ? 1 : RowLoops.STACK;
    Network stacked = stacked(network, stack);
    groups = new Group[PanelMatrix.ceilDiv(size, lanes * stack)];
    for (int group = 0; group < groups.length; group++) {
      groups[group] =
          new Group(
              new Timeline(stacked, precision, narrow, Layout.Use.FORWARD),
              narrow
                  ? new Weights(network, precision).load(weights[group])
                  : laneWeights(weights, group * lanes * stack, precision),
              PanelMatrix.panels(precision, narrow, stacked.inputs(), 0, 1));
    }
    transfers = Transfers.of(precision);
    inputPanel = PanelMatrix.panels(precision, narrow, network.inputs(), 0, 1);
    outputPanel = PanelMatrix.panels(precision, narrow, network.outputs(), 0, 1);
    stackedState = new double[size == 0 ? 0 : groups[0].timeline.stateSize];
    members = new int[groups.length * lanes * stack];
    for (int i = 0; i < members.length; i++) {
      members[i] = i < size ? i : -1;
    }
  }

  private static Network stacked(Network network, int stack) {
    return new Network(
        network.inputGroups().stream().map(inputs -> inputs * stack).toList(),
        network.layers().stream()
            .map(l -> new Layer(l.cell(), l.size() * stack, l.activation(), l.bias(), l.links()))
            .toList());
  }

  private Multiplier laneWeights(double[][] weights, int first, Precision precision) {
    PanelMatrix[] matrices = new PanelMatrix[network.blocks().size()];
    int count = Math.min(lanes * stack, weights.length - first);
    for (int index = 0; index < matrices.length; index++) {
      Block block = network.blocks().get(index);
      matrices[index] = PanelMatrix.zeros(precision, block.rows() * block.width() * stack, 1);
      for (int member = 0; member < count; member++) {
        Weights.checkLength(weights[first + member], network.weightCount());
        for (int from = 0; from < block.rows(); from++) {
          for (int to = 0; to < block.width(); to++) {
            double weight = weights[first + member][block.offset() + from * block.width() + to];
            int row = (to * block.rows() + from) * stack + member / lanes;
            matrices[index].set(row, 0, member % lanes, weight);
          }
        }
      }
    }
    return new LaneWeights(matrices);
  }

  /** Sets the inputs of the steps to come: a row for each member. They are zero at first. */
  public void setInputs(Rows inputs) {
    checkRows(inputs, network.inputs());
    for (int panel = 0; panel < groups.length * stack; panel++) {
      transfers.gather(inputPanel, 0, inputs, members, panel * lanes);
      for (int row = 0; row < network.inputs(); row++) {
        groups[panel / stack].inputs.copyRows(
            row * stack + panel % stack, 0, inputPanel, row, 0, 1);
      }
    }
  }

  /** Takes some steps, with the inputs held. */
  public void advance(int steps) {
    Warmup.expect((double) steps * size * network.weightCount());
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
    for (int panel = 0; panel < groups.length * stack; panel++) {
      Timeline timeline = groups[panel / stack].timeline;
      for (int row = 0; row < network.outputs(); row++) {
        outputPanel.copyRows(
            row, 0, timeline.pass.outputs(), row * stack + panel % stack, timeline.last(), 1);
      }
      transfers.scatter(outputPanel, 0, outputs, members, panel * lanes);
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
    groups[member / lanes / stack].timeline.readState(member % lanes, stackedState);
    for (int i = 0; i < stackedState.length / stack; i++) {
      state[i] = stackedState[i * stack + member / lanes % stack];
    }
  }

  public void writeState(int member, double[] state) {
    Timeline timeline = groups[member / lanes / stack].timeline;
    timeline.readState(member % lanes, stackedState);
    for (int i = 0; i < stackedState.length / stack; i++) {
      stackedState[i * stack + member / lanes % stack] = state[i];
    }
    timeline.writeState(member % lanes, stackedState);
  }
}
