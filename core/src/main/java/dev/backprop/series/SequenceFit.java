package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import com.grack.nanojson.JsonObject;
import dev.backprop.data.Column;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Scaling;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Curves;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.model.Predictions;
import dev.backprop.model.Provenance;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Cell;
import dev.backprop.net.Init;
import dev.backprop.net.Loss;
import dev.backprop.net.Network;
import dev.backprop.net.Samples;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.NetworkObjective;
import dev.backprop.train.Parameter;
import dev.backprop.train.Result;
import dev.backprop.train.Stepwise;
import dev.backprop.train.Stop;
import dev.backprop.train.Trainer;
import dev.backprop.train.Training;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One fit of a recurrent network to a table of sequences. */
final class SequenceFit {
  /** With fewer sequences than this, the end of each is held out rather than some of them. */
  private static final int MANY = 10;

  /**
   * Sequences that are few or long are cut into pieces of this many scored steps, so that an epoch
   * takes many steps of descent. Each piece first runs unscored through the piece before, to find
   * its state.
   */
  private static final int PIECE = 100;

  private static final int LONG = 10 * PIECE;

  /** Some consecutive rows of a sequence, of which those from {@code firstScored} on count. */
  @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
  private record Piece(int[] rows, int firstScored) {}

  private final Plan plan;
  private final Series series;
  private final List<String> targets;
  private final List<int[]> sequences;
  private final boolean whole;
  private final Table table;
  private final List<Piece> training = new ArrayList<>();
  private final List<Piece> heldOut = new ArrayList<>();

  SequenceFit(Plan plan, Table given) {
    this.plan = plan;
    Roles roles = plan.roles.in(given);
    targets = roles.targets();
    Table rest = given.without(targets);
    series = SeriesReader.readWithOtherColumnsAsInputs(rest, roles.withoutTargets());
    require(
        !series.roles().inputs().isEmpty(), "there must be a column to learn from", "given none");
    sequences = Sequences.rowsOf(series);
    whole =
        sequences.size() > 1
            && targets.stream().map(given::column).allMatch(this::isOnePerSequence);
    table = whole ? Sequences.withTargetsLast(given, targets, sequences) : given;
    if (whole || sequences.size() >= MANY) {
      splitSequences();
    } else {
      splitInTime();
    }
  }

  private boolean isOnePerSequence(Column target) {
    return sequences.stream()
        .allMatch(
            rows ->
                Arrays.stream(rows)
                        .filter(row -> !target.isMissing(row))
                        .mapToObj(target::text)
                        .distinct()
                        .count()
                    <= 1);
  }

  private void splitSequences() {
    int[] held = {};
    if (plan.validation > 0 && sequences.size() >= MANY) {
      Splits splits = Splits.of(Splits.all(sequences.size()));
      Column first =
          table
              .column(targets.get(0))
              .rows(sequences.stream().mapToInt(rows -> rows[rows.length - 1]).toArray());
      held =
          (whole && !first.levels().isEmpty() ? splits.stratifiedBy(first) : splits)
              .holdOut(plan.validation, plan.seed)
              .heldOut();
      Arrays.sort(held);
    }
    for (int i = 0; i < sequences.size(); i++) {
      int[] rows = sequences.get(i);
      boolean isHeld = Arrays.binarySearch(held, i) >= 0;
      if (whole || isHeld || rows.length <= LONG) {
        (isHeld ? heldOut : training).add(new Piece(rows, whole ? rows.length - 1 : 0));
      } else {
        trainInPieces(rows, rows.length);
      }
    }
  }

  private void splitInTime() {
    for (int[] rows : sequences) {
      int cut = rows.length - (int) (plan.validation * rows.length);
      trainInPieces(rows, cut);
      if (cut < rows.length) {
        int lead = Math.min(cut, LONG);
        heldOut.add(new Piece(Arrays.copyOfRange(rows, cut - lead, rows.length), lead));
      }
    }
  }

  private void trainInPieces(int[] rows, int end) {
    int length = Math.min(end, Math.max(PIECE, plan.truncation));
    for (int from = 0; from < end; from += length) {
      int lead = Math.min(from, length);
      training.add(
          new Piece(Arrays.copyOfRange(rows, from - lead, Math.min(end, from + length)), lead));
    }
  }

  /** The rows that are scored and have every target. */
  private int[] scored(List<Piece> pieces) {
    int[] complete = table.completeRows(targets);
    return pieces.stream()
        .flatMapToInt(piece -> Arrays.stream(piece.rows, piece.firstScored, piece.rows.length))
        .filter(row -> Arrays.binarySearch(complete, row) >= 0)
        .toArray();
  }

  SequenceModel run() {
    int[] trainingRows = scored(training);
    int[] heldRows = scored(heldOut);
    require(trainingRows.length > 0, "the targets must have values to learn from", "given none");
    int[] seen =
        training.stream().flatMapToInt(piece -> Arrays.stream(piece.rows)).distinct().toArray();
    Encoding encoding = Encoding.fit(table, series.roles().inputs(), seen, Scaling.STANDARD);
    Decoding decoding = Decoding.fit(table, targets, trainingRows, Scaling.STANDARD);
    boolean classifies = decoding.decoders().stream().anyMatch(LabelDecoder.class::isInstance);
    require(
        !classifies || targets.size() == 1,
        "a class must be the only target",
        String.join(", ", targets));
    Network network = network(encoding.width(), decoding.width(), classifies);
    Trainer<? super LeastSquares> trainer =
        plan.trainer != null ? plan.trainer : Sequences.USUAL_TRAINER;
    Precision precision = trainer.needs() == Stepwise.class ? Precision.FLOAT32 : Precision.FLOAT64;
    Loss loss = classifies ? Loss.CROSS_ENTROPY : Loss.SQUARED_ERROR;

    NetworkObjective objective =
        new NetworkObjective(
            network, samples(training, encoding, decoding, precision), loss, plan.threads);
    objective = plan.truncation > 0 ? objective.truncated(plan.truncation) : objective;
    Training run =
        Training.of(heldRows.length > 0 ? trainer : trainer.with(Parameter.PATIENCE, 0), objective)
            .seed(plan.seed)
            .listener(plan.listener);
    if (heldRows.length > 0) {
      run.validation(
          new NetworkObjective(
              network, samples(heldOut, encoding, decoding, precision), loss, plan.threads));
    }
    Result result = run.run(firstWeights(network));
    if (result.stop() == Stop.DIVERGED && result.bestEpoch() == 0) {
      throw new BadInputException(
          "training diverged at once; lower the rate, or truncate the gradient");
    }

    Model model = Model.of(Member.of(encoding, network, result.weights(), precision, decoding));
    Predictions predictions = model.predictor().predictSequences(table, sequences);
    Provenance provenance =
        Provenance.NONE
            .withSettings(settings(trainer, loss))
            .withNotes(series.notes())
            .withCurves(Curves.of(result.history(), result.bestEpoch(), result.stop(), 1))
            .withScores(Provenance.TRAINING, predictions.scores(trainingRows));
    if (heldRows.length > 0) {
      provenance = provenance.withScores(Provenance.VALIDATION, predictions.scores(heldRows));
    }
    Roles named = series.namedRoles();
    JsonObject section = new Roles(targets, named.inputs(), named.time(), named.runs()).toJson();
    section.put("whole", whole);
    return SequenceModel.of(
        model.withProvenance(provenance).withSection(SequenceModel.SECTION, section));
  }

  private Map<String, String> settings(Trainer<?> trainer, Loss loss) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("source", table.origin().source());
    settings.put("wiring", plan.wiring.toString());
    settings.put("trainer", trainer.name());
    settings.put("loss", loss.name());
    settings.put("seed", Long.toString(plan.seed));
    return settings;
  }

  private Network network(int inputs, int outputs, boolean classifies) {
    int[] sizes =
        IntStream.concat(
                IntStream.concat(IntStream.of(inputs), plan.layers.stream().mapToInt(size -> size)),
                IntStream.of(outputs))
            .toArray();
    return plan.wiring.network(
        plan.lags != null ? plan.lags : plan.wiring.usualLags(),
        classifies ? Activation.SOFTMAX : Activation.LINEAR,
        sizes);
  }

  /** The gate that keeps a unit's state starts nearly open, so that gradients reach far back. */
  private double[] firstWeights(Network network) {
    double[] weights = Init.GLOROT.draw(network, plan.seed);
    for (int layer = 0; layer < network.layers().size(); layer++) {
      int size = network.layers().get(layer).size();
      Cell cell = network.layers().get(layer).cell();
      Block block = network.blocks(layer).get(0);
      if (cell == Cell.GRU || cell == Cell.LSTM) {
        Arrays.fill(weights, block.biasIndex(size), block.biasIndex(2 * size), 2);
      }
    }
    return weights;
  }

  private Samples samples(
      List<Piece> pieces, Encoding encoding, Decoding decoding, Precision precision) {
    Table rows =
        table.rows(pieces.stream().flatMapToInt(piece -> Arrays.stream(piece.rows)).toArray());
    Rows wanted = decoding.encode(rows, precision);
    double[] unscored = new double[wanted.width()];
    Arrays.fill(unscored, Double.NaN);
    int[] starts = new int[pieces.size()];
    int[] lengths = new int[pieces.size()];
    for (int i = 0, start = 0; i < starts.length; start += lengths[i++]) {
      starts[i] = start;
      lengths[i] = pieces.get(i).rows.length;
      for (int step = 0; step < pieces.get(i).firstScored; step++) {
        wanted.setRow(start + step, unscored);
      }
    }
    return Samples.of(encoding.encode(rows, precision), wanted).sequences(starts, lengths, 0);
  }
}
