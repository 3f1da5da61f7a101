package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Activation;
import dev.backprop.net.Loss;
import dev.backprop.net.Samples;
import dev.backprop.train.NetworkObjective;
import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns a net's performance on some of its targets into an objective for the trainers. */
final class Objectives {
  /** Which entries of the targets' matrix count. */
  @FunctionalInterface
  interface Mask {
    boolean has(int row, int column);
  }

  final Arrangement arranged;
  final Performance performance;

  /** The targets in the user's units, and as the output layer should give them. */
  final Matrix targets;

  private final Matrix scaled;
  private final RowMap outputMap;
  private final Matrix outputHistory;
  private final double[] rowWeights;
  private final double[] outputWeights;
  private final int threads;

  Objectives(Arrangement arranged, Fcn performFcn, int threads) {
    this.arranged = arranged;
    this.threads = threads;
    Net net = arranged.net;
    require(!arranged.batch.t().isEmpty(), "there must be targets", "given none");
    performance = new Performance(performFcn, net.output().range());
    targets = arranged.batch.t().matrix();
    if (Arrays.stream(targets.values()).anyMatch(Double::isInfinite)) {
      throw new BadInputException("the targets must be finite or NaN, but hold Inf");
    }
    outputMap = net.output().map();
    scaled = outputMap.apply(targets);
    Signals history = DelayStates.padded(arranged.batch.ai(), arranged.lead);
    outputHistory = Arrangement.withoutNaN(history.get(net.outputLayer()));
    requireHiddenStatesOfZero();
    Matrix.Entries weights = Performance.errorWeights(arranged.batch.ew(), arranged.batch.t());
    boolean byOutput = arranged.batch.ew().matrix().rows() > 1;
    if (byOutput && arranged.batch.ew().matrix().columns() > 1) {
      throw new BadInputException(
          "in training, error weights may differ by output or by case and step, but not by both");
    }
    rowWeights = new double[arranged.inputs.columns()];
    for (int column = 0; column < arranged.columns(); column++) {
      rowWeights[arranged.row(column)] = byOutput ? 1 : weights.at(0, column);
    }
    // An error in the user's units is the layer's error over the gain.
    outputWeights = new double[scaled.rows()];
    for (int unit = 0; unit < outputWeights.length; unit++) {
      RowMap.Line line = outputMap.lines().get(unit);
      double factor = Math.abs(performance.errorFactor(line.source()) / line.gain());
      double power = performance.isCrossEntropy() ? 0 : performance.isSquared() ? 2 : 1;
      outputWeights[unit] = Math.pow(factor, power) * (byOutput ? weights.at(line.source(), 0) : 1);
    }
  }

  private void requireHiddenStatesOfZero() {
    for (NetLayer layer : arranged.net.layers()) {
      for (Connection connection : layer.connections()) {
        int source = connection.source();
        if (!connection.fromInput()
            && connection.longestDelay() > 0
            && source != arranged.net.outputLayer()
            && Arrays.stream(arranged.batch.ai().get(source).values()).anyMatch(a -> a != 0)) {
          throw new BadInputException(
              "training starts hidden layers from zero, but Ai gives other states for layer "
                  + (source + 1));
        }
      }
    }
  }

  /** The performance on the masked targets, without the weights' term; empty if none counts. */
  Optional<NetworkObjective> on(Mask mask) {
    int outputLayer = arranged.net.outputLayer();
    int[] lineOf = outputMap.lineOfEachRawRow();
    Mask counted =
        (row, column) ->
            mask.has(row, column)
                && !Double.isNaN(targets.get(row, column))
                && (lineOf[row] < 0 || !arranged.isUnknown(outputLayer, arranged.row(column)));
    Matrix masked =
        Matrix.of(
            scaled.rows(),
            scaled.columns(),
            (unit, column) ->
                counted.has(outputMap.lines().get(unit).source(), column)
                    ? scaled.get(unit, column)
                    : Double.NaN);
    int[] columns =
        IntStream.range(0, arranged.columns())
            .filter(column -> present(masked, column) > 0)
            .toArray();
    return columns.length == 0
        ? Optional.empty()
        : Optional.of(objective(masked, columns, counted));
  }

  /** The performance on some known columns of {@link #everyColumn}. Its cost is theirs alone. */
  NetworkObjective onColumns(int[] columns, Samples all) {
    Loss loss = loss(scaled, columns, (row, column) -> !Double.isNaN(targets.get(row, column)));
    return new NetworkObjective(arranged.network, all.subset(columns), loss, 1);
  }

  boolean isKnown(int column) {
    return present(scaled, column) > 0
        && !arranged.isUnknown(arranged.net.outputLayer(), arranged.row(column));
  }

  /** Every column as a case of its own, for a net with no layer delays. */
  Samples everyColumn() {
    return samples(scaled, IntStream.range(0, arranged.columns()).toArray());
  }

  private NetworkObjective objective(Matrix masked, int[] columns, Mask counted) {
    NetworkObjective objective =
        new NetworkObjective(
            arranged.network,
            samples(masked, columns),
            loss(masked, IntStream.range(0, arranged.columns()).toArray(), counted),
            threads);
    return arranged.net.methods().exactGradient() ? objective : objective.truncated(1);
  }

  /** Without layer delays each step stands alone; with them, a series is run from its start. */
  private Samples samples(Matrix masked, int[] columns) {
    Samples samples =
        Samples.of(arranged.inputs.cases(), arranged.bySeries(outputHistory, masked).cases());
    if (!arranged.batch.ew().isEmpty()) {
      samples = samples.weighted(rowWeights);
    }
    int[] rows = Arrays.stream(columns).map(arranged::row).toArray();
    if (arranged.lead == 0) {
      return samples.subset(rows);
    }
    if (arranged.net.numLayerDelays() == 0) {
      return samples.sequences(rows, Arrays.stream(rows).map(row -> 1).toArray(), arranged.lead);
    }
    int[] lengths = new int[arranged.cases];
    for (int column : columns) {
      lengths[column % arranged.cases] = column / arranged.cases + 1;
    }
    int[] series = IntStream.range(0, arranged.cases).filter(each -> lengths[each] > 0).toArray();
    return samples.sequences(
        Arrays.stream(series).map(arranged::start).toArray(),
        Arrays.stream(series).map(each -> lengths[each]).toArray(),
        arranged.lead);
  }

  /** The engine divides by the weighted count of its targets, and MATLAB by the raw count. */
  private Loss loss(Matrix masked, int[] columns, Mask counted) {
    Activation output = arranged.network.outputLayer().activation();
    boolean perCase = performance.isCrossEntropy() && output.equals(Activation.SOFTMAX);
    double engineCount = 0;
    double count = 0;
    for (int column : columns) {
      engineCount +=
          rowWeights[arranged.row(column)]
              * Math.min(perCase ? 1 : masked.rows(), present(masked, column));
      for (int row = 0; row < targets.rows(); row++) {
        count += counted.has(row, column) ? 1 : 0;
      }
    }
    require(engineCount > 0, "each set of cases must have an error weight above 0", 0);
    Loss loss = baseLoss(output);
    if (Arrays.stream(outputWeights).anyMatch(weight -> weight != 1)) {
      require(!perCase, "the error weights of a softmax must be by case", "by output");
      loss = loss.weightingOutputs(outputWeights);
    }
    double share = 1 - performance.regularization();
    return loss.times(share * engineCount / (performance.isSum() ? 1 : count));
  }

  private Loss baseLoss(Activation output) {
    if (performance.isCrossEntropy()) {
      require(
          output.equals(Activation.SOFTMAX) || output.equals(Activation.LOGISTIC),
          "for crossentropy, the output layer must be softmax or logsig",
          TransferFcns.name(output));
      return Loss.CROSS_ENTROPY;
    }
    return performance.isSquared()
        ? Loss.SQUARED_ERROR
        : Loss.custom("absolute-error", (y, t) -> Math.abs(y - t), (y, t) -> Math.signum(y - t));
  }

  private static int present(Matrix matrix, int column) {
    int count = 0;
    for (int row = 0; row < matrix.rows(); row++) {
      count += Double.isNaN(matrix.get(row, column)) ? 0 : 1;
    }
    return count;
  }
}
