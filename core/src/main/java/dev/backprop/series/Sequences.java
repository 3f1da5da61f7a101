package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Column;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import dev.backprop.train.LeastSquares;
import dev.backprop.train.Parameter;
import dev.backprop.train.Progress;
import dev.backprop.train.Trainer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Fits a recurrent network to the sequences of a table, which has a row for each step. They may
 * differ in length. A target is a number or a class, of each step or of a whole sequence. Each
 * setting returns a changed copy.
 *
 * <pre>{@code
 * SequenceModel model = Sequences.predicting("gesture").runs("recording").fit(table);
 * }</pre>
 */
public final class Sequences {
  /** The trainer unless another is given. */
  public static final Trainer<? super LeastSquares> USUAL_TRAINER =
      Trainer.ADAM
          .epochs(300)
          .with(Parameter.RATE, 0.01)
          .with(Parameter.BATCH, 16)
          .with(Parameter.PATIENCE, 50);

  private final Plan plan;

  private Sequences(Plan plan) {
    this.plan = plan;
  }

  /**
   * Predicts these columns: names, or numbers from 1. If they never change within a sequence, or
   * are given in just one of its rows, they are of whole sequences.
   */
  public static Sequences predicting(String... targets) {
    return new Sequences(new Plan(Roles.of(targets)));
  }

  private Sequences with(Consumer<Plan> change) {
    Plan copy = plan.copy();
    change.accept(copy);
    return new Sequences(copy);
  }

  /** The column that tells the sequences apart. Without one, the table is one sequence. */
  public Sequences runs(String column) {
    return with(copy -> copy.roles = copy.roles.withRuns(column));
  }

  /** The columns to learn from. By default, all but the targets, the time and the run. */
  public Sequences inputs(String... columns) {
    return with(copy -> copy.roles = copy.roles.withInputs(List.of(columns)));
  }

  /** The column of times, or {@code none} to take the rows as they come. By default it is found. */
  public Sequences time(String column) {
    return with(copy -> copy.roles = copy.roles.withTime(column));
  }

  /** The default is {@link Wiring#GRU}. */
  public Sequences wiring(Wiring wiring) {
    return with(copy -> copy.wiring = wiring);
  }

  /** The sizes of the hidden layers. The default is one of 16 units. */
  public Sequences hidden(int... sizes) {
    return with(
        copy -> copy.layers = Arrays.stream(sizes).filter(size -> size != 0).boxed().toList());
  }

  /** The lags of a time-delay or a layer-recurrent network. */
  public Sequences lags(Lags lags) {
    return with(copy -> copy.lags = lags);
  }

  public Sequences trainer(Trainer<? super LeastSquares> trainer) {
    return with(copy -> copy.trainer = trainer);
  }

  /** Lets gradients flow back only within windows of this many steps. */
  public Sequences truncation(int steps) {
    require(steps > 0, "a gradient must flow back through at least one step", steps);
    return with(copy -> copy.truncation = steps);
  }

  /**
   * The share held out to choose the epoch: of the sequences or, if there are only a few, of the
   * end of each. The default is 0.15; with 0 every step trains, for all the epochs.
   */
  public Sequences validation(double share) {
    require(share >= 0 && share < 1, "the share held out must be at least 0 and below 1", share);
    return with(copy -> copy.validation = share);
  }

  /** Is told of each epoch. */
  public Sequences listener(Consumer<Progress> listener) {
    return with(copy -> copy.listener = listener);
  }

  public Sequences seed(long seed) {
    return with(copy -> copy.seed = seed);
  }

  /** The cores to use. It never changes a result. */
  public Sequences threads(int threads) {
    return with(copy -> copy.threads = Plan.checkedThreads(threads));
  }

  public SequenceModel fit(Table table) {
    return new SequenceFit(plan, table).run();
  }

  /** The table's rows of each run, in the order of time. */
  static List<int[]> rowsOf(Series series) {
    return series.runs().stream()
        .map(run -> Arrays.stream(run.rows).filter(row -> row != Run.GAP).toArray())
        .toList();
  }

  /** The table with each sequence's targets in its last row, whichever row gave them. */
  static Table withTargetsLast(Table table, List<String> targets, List<int[]> sequences) {
    Table moved = table;
    for (String name : targets) {
      Column target = table.column(name);
      int[] sources = Splits.all(table.rowCount());
      for (int[] rows : sequences) {
        for (int row : rows) {
          sources[rows[rows.length - 1]] =
              target.isMissing(row) ? sources[rows[rows.length - 1]] : row;
        }
      }
      moved = moved.with(target.rows(sources));
    }
    return moved;
  }
}
