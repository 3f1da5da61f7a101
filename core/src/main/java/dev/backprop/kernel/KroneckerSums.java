package dev.backprop.kernel;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Internal: J'J for a Jacobian whose rows are outer products, with no J ever formed.
 *
 * <p>In a static network, output o moves with the weight from i to j of a layer by {@code x[i]
 * d[o][j]}. So the element of J'J for that weight and the weight from k to l of another layer is
 *
 * <pre>sum over cases of (x[i] x'[k]) (sum over o of d[o][j] d'[o][l])</pre>
 *
 * a matrix product of pairs of inputs with pairs of deltas. Its cost does not grow with the number
 * of outputs, and within one layer both kinds of pair are symmetric, which halves it again.
 */
public final class KroneckerSums {
  /**
   * One matrix of weights, with a column for each case.
   *
   * @param deltas the deltas for each output in turn, {@code width} rows each
   * @param offset the index of its first weight
   */
  public record Factors(Matrix inputs, Matrix deltas, int width, int offset) {}

  private static final int LANES = Precision.FLOAT64.panelLanes();
  private static final int DEPTH = 256;
  private static final int STRIP_ROWS = 8;
  private static final int MOST_COLUMNS = 128;

  /** Products of a row of x and a row of y, summed over some terms. */
  private static final class Pairs {
    final Matrix x;
    final Matrix y;
    final int xRows;
    final int yRows;
    final int terms;

    // For each pair, where its rows lie in a panel.
    final int[] left;
    final int[] right;

    Pairs(Matrix x, int xRows, Matrix y, int yRows, boolean symmetric) {
      this.x = x;
      this.y = y;
      this.xRows = xRows;
      this.yRows = yRows;
      this.terms = x.rows / xRows;
      int count = symmetric ? xRows * (xRows + 1) / 2 : xRows * yRows;
      left = new int[count];
      right = new int[count];
      int at = 0;
      for (int i = 0; i < xRows; i++) {
        for (int k = symmetric ? i : 0; k < yRows; k++) {
          left[at] = i * LANES;
          right[at++] = k * LANES;
        }
      }
    }

    int count() {
      return left.length;
    }

    void write(Matrix out, int outPanel, int panel, int first, int count) {
      RowLoops loops = RowLoops.of(Precision.FLOAT64);
      for (int term = 0; term < terms; term++) {
        int i = x.at(term * xRows, panel);
        int j = y.at(term * yRows, panel);
        loops.pairs(out, out.at(outPanel), x, i, y, j, left, right, first, count, term > 0);
      }
    }
  }

  /** A patch of the product for two matrices of weights, and its sums so far. */
  private record Job(
      Factors one,
      Factors other,
      Pairs down,
      Pairs across,
      boolean inputsDown,
      Patch patch,
      Matrix sums) {}

  /** One thread's operands: pairs down the rows of the product, and pairs across its columns. */
  private record Scratch(Matrix down, Matrix across, Matrix acrossByCase) {}

  private final List<Job> jobs = new ArrayList<>();
  private final Scratch[] scratch;
  private final Team team;
  private final AtomicInteger nextJob = new AtomicInteger();
  private final IntConsumer runJobs = this::runJobs;
  private int cases;
  private boolean add;
  private @Nullable NormalEquations target;
  private double scale;

  public KroneckerSums(List<Factors> blocks, int threads) {
    double weights = blocks.stream().mapToDouble(b -> (double) b.inputs.rows * b.width).sum();
    double largestJob = threads == 1 ? Double.MAX_VALUE : weights * weights / 8 / threads;
    for (int p = 0; p < blocks.size(); p++) {
      for (int q = p; q < blocks.size(); q++) {
        plan(blocks.get(p), blocks.get(q), p == q, Math.max(1024, largestJob));
      }
    }
    jobs.sort(Comparator.comparingLong(job -> -job.patch.area()));
    scratch = new Scratch[Math.min(threads, jobs.size())];
    for (int slot = 0; slot < scratch.length; slot++) {
      scratch[slot] =
          new Scratch(
              Matrix.zeros(Precision.FLOAT64, STRIP_ROWS, DEPTH),
              Matrix.zeros(Precision.FLOAT64, MOST_COLUMNS, LANES),
              Matrix.zeros(Precision.FLOAT64, DEPTH, MOST_COLUMNS));
    }
    team = new Team(scratch.length);
  }

  private void plan(Factors one, Factors other, boolean same, double largestJob) {
    Pairs inputs = new Pairs(one.inputs, one.inputs.rows, other.inputs, other.inputs.rows, same);
    Pairs deltas = new Pairs(one.deltas, one.width, other.deltas, other.width, same);
    boolean inputsDown = cost(inputs, deltas) <= cost(deltas, inputs);
    Pairs down = inputsDown ? inputs : deltas;
    Pairs across = inputsDown ? deltas : inputs;
    int columns = evenPart(across.count(), Matrix.ceilDiv(across.count(), MOST_COLUMNS));
    int rows =
        evenPart(down.count(), (int) Math.ceil((double) down.count() * columns / largestJob));
    for (int column = 0; column < across.count(); column += columns) {
      for (int row = 0; row < down.count(); row += rows) {
        int toRow = Math.min(down.count(), row + rows);
        int toColumn = Math.min(across.count(), column + columns);
        Matrix sums = Matrix.zeros(Precision.FLOAT64, toRow - row, toColumn - column);
        Patch patch = new Patch(row, toRow, column, toColumn);
        jobs.add(new Job(one, other, down, across, inputsDown, patch, sums));
      }
    }
  }

  private static int evenPart(int count, int parts) {
    return Matrix.roundUp(Matrix.ceilDiv(count, Math.max(1, parts)), LANES);
  }

  /** Roughly the cycles for each case: the product, then building each operand. */
  private static double cost(Pairs down, Pairs across) {
    double products = Matrix.roundUp(down.count(), 4) * (Matrix.roundUp(across.count(), 4) / 8.0);
    double rebuilds = Matrix.ceilDiv(across.count(), MOST_COLUMNS);
    return products
        + 0.5 * down.terms * down.count() * rebuilds
        + (1.5 + 0.5 * across.terms) * across.count();
  }

  /**
   * Takes in the first columns of the factors.
   *
   * @param add false for the first cases
   * @param target for the last cases, the equations whose A becomes {@code scale} times the sums
   */
  public void accumulate(int cases, boolean add, @Nullable NormalEquations target, double scale) {
    this.cases = cases;
    this.add = add;
    this.target = target;
    this.scale = scale;
    nextJob.set(0);
    team.run(scratch.length, runJobs);
  }

  private void runJobs(int slot) {
    for (int index; (index = nextJob.getAndIncrement()) < jobs.size(); ) {
      Job job = jobs.get(index);
      for (int first = 0; first < cases; first += DEPTH) {
        multiply(
            job, scratch[slot], first / LANES, Math.min(DEPTH, cases - first), add || first > 0);
      }
      if (target != null) {
        deliver(job, target);
      }
    }
  }

  private static void multiply(Job job, Scratch scratch, int firstPanel, int depth, boolean add) {
    Patch patch = job.patch;
    int columns = patch.toColumn() - patch.fromColumn();
    int panels = Matrix.ceilDiv(depth, LANES);
    Transfers transfers = Transfers.of(Precision.FLOAT64);
    for (int panel = 0; panel < panels; panel++) {
      job.across.write(scratch.across, 0, firstPanel + panel, patch.fromColumn(), columns);
      transfers.transpose(scratch.acrossByCase, panel * LANES, scratch.across, 0, columns, 1);
    }
    Products products = Products.of(Precision.FLOAT64);
    for (int row = 0; row < job.sums.rows; row += STRIP_ROWS) {
      int rows = Math.min(STRIP_ROWS, job.sums.rows - row);
      for (int panel = 0; panel < panels; panel++) {
        job.down.write(scratch.down, panel, firstPanel + panel, patch.fromRow() + row, rows);
      }
      int end = row + Matrix.roundUp(rows, 4);
      products.multiply(
          TileShape.Form.PLAIN,
          job.sums,
          row,
          end,
          0,
          columns,
          scratch.down,
          -row,
          scratch.acrossByCase,
          0,
          depth,
          add);
    }
  }

  private void deliver(Job job, NormalEquations equations) {
    Pairs inputs = job.inputsDown ? job.down : job.across;
    Pairs deltas = job.inputsDown ? job.across : job.down;
    Patch patch = job.patch;
    boolean same = job.one.offset == job.other.offset;
    for (int row = patch.fromRow(); row < patch.toRow(); row++) {
      for (int column = patch.fromColumn(); column < patch.toColumn(); column++) {
        int at = job.sums.index(row - patch.fromRow(), column - patch.fromColumn());
        double value = scale * job.sums.doubles[at];
        int inputPair = job.inputsDown ? row : column;
        int deltaPair = job.inputsDown ? column : row;
        int i = job.one.offset + (inputs.left[inputPair] >> 3) * job.one.width;
        int k = job.other.offset + (inputs.right[inputPair] >> 3) * job.other.width;
        int j = deltas.left[deltaPair] >> 3;
        int l = deltas.right[deltaPair] >> 3;
        equations.set(i + j, k + l, value);
        if (same) {
          equations.set(i + l, k + j, value);
        }
      }
    }
  }
}
