package dev.backprop.kernel;

import dev.backprop.util.Checks;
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
 * a matrix product of pairs of inputs with pairs of deltas. Only the making of the pairs of deltas
 * grows with the number of outputs, and within one layer both kinds of pair are symmetric, which
 * halves the cost again.
 */
public final class KroneckerSums {
  /**
   * One matrix of weights. Its factors are narrow, with a row for each case.
   *
   * @param inputs a column for each of its {@code rows}
   * @param deltas {@code width} columns for each of the outputs in turn
   * @param offset the index of its first weight
   */
  public record Factors(
      PanelMatrix inputs, int rows, PanelMatrix deltas, int width, int outputs, int offset) {}

  private static final int LANES = Precision.FLOAT64.panelLanes();
  private static final int DEPTH = TileShape.LINE;
  private static final int STRIP_ROWS = 8;
  private static final int MOST_COLUMNS = 128;

  /** Products of a column of x and a column of y, summed over some terms. */
  private static final class Pairs {
    final PanelMatrix x;
    final PanelMatrix y;
    final int xCount;
    final int yCount;
    final int terms;

    // For each pair, its column of x and its column of y.
    final int[] left;
    final int[] right;

    Pairs(PanelMatrix x, int xCount, PanelMatrix y, int yCount, int terms, boolean symmetric) {
      this.x = x;
      this.y = y;
      this.xCount = xCount;
      this.yCount = yCount;
      this.terms = terms;
      int count = symmetric ? xCount * (xCount + 1) / 2 : xCount * yCount;
      left = new int[count];
      right = new int[count];
      int at = 0;
      for (int i = 0; i < xCount; i++) {
        for (int k = symmetric ? i : 0; k < yCount; k++) {
          left[at] = i;
          right[at++] = k;
        }
      }
    }

    int count() {
      return left.length;
    }

    /** Makes the first columns of lines some pairs, for a run of cases. */
    void write(PanelMatrix lines, int firstPair, int count, int firstCase, int cases) {
      Loops loops = Loops.of(Precision.FLOAT64);
      int n = PanelMatrix.roundUp(cases, LANES);
      for (int line = 0; line < count; line++) {
        int to = lines.at(line);
        int i = x.at(firstCase, left[firstPair + line]);
        int j = y.at(firstCase, right[firstPair + line]);
        loops.multiply(lines, to, x, i, y, j, n);
        for (int term = 1; term < terms; term++) {
          i += xCount * x.stride;
          j += yCount * y.stride;
          loops.multiplyAdd(lines, to, x, i, y, j, lines, to, n);
        }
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
      Patch whole,
      PanelMatrix sums) {}

  /** One thread's operands: pairs down the rows of the product, and pairs across its columns. */
  private record Scratch(PanelMatrix lines, PanelMatrix across) {}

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
    double weights = blocks.stream().mapToDouble(b -> (double) b.rows * b.width).sum();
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
              PanelMatrix.panels(Precision.FLOAT64, true, DEPTH, 0, STRIP_ROWS),
              PanelMatrix.zeros(Precision.FLOAT64, DEPTH, MOST_COLUMNS));
    }
    team = new Team(scratch.length);
  }

  private void plan(Factors one, Factors other, boolean same, double largestJob) {
    // The sums, each way with its padding and with two indices for a pair.
    double inputPairs = (same ? 0.5 * (one.rows + 1) : one.rows) * other.rows;
    double deltaPairs = (same ? 0.5 * (one.width + 1) : one.width) * other.width;
    requireMemory((inputPairs + LANES) * (deltaPairs + LANES));
    Pairs inputs = new Pairs(one.inputs, one.rows, other.inputs, other.rows, 1, same);
    Pairs deltas = new Pairs(one.deltas, one.width, other.deltas, other.width, one.outputs, same);
    boolean inputsDown = cost(inputs, deltas) <= cost(deltas, inputs);
    Pairs down = inputsDown ? inputs : deltas;
    Pairs across = inputsDown ? deltas : inputs;
    int columns = evenPart(across.count(), PanelMatrix.ceilDiv(across.count(), MOST_COLUMNS));
    int rows =
        evenPart(down.count(), (int) Math.ceil((double) down.count() * columns / largestJob));
    for (int column = 0; column < across.count(); column += columns) {
      for (int row = 0; row < down.count(); row += rows) {
        int toRow = Math.min(down.count(), row + rows);
        int toColumn = Math.min(across.count(), column + columns);
        PanelMatrix sums = PanelMatrix.zeros(Precision.FLOAT64, toRow - row, toColumn - column);
        Patch patch = new Patch(row, toRow, column, toColumn);
        Patch whole = new Patch(0, toRow - row, 0, toColumn - column);
        jobs.add(new Job(one, other, down, across, inputsDown, patch, whole, sums));
      }
    }
  }

  /** Refuses least squares if this many more numbers do not fit. */
  public static void requireMemory(double numbers) {
    Checks.requireMemory(
        numbers * Double.BYTES,
        "least squares on this network",
        "use a smaller one, or a trainer such as lbfgs or adam");
  }

  private static int evenPart(int count, int parts) {
    return PanelMatrix.roundUp(PanelMatrix.ceilDiv(count, Math.max(1, parts)), LANES);
  }

  /** Roughly the cycles for each case: the product, then building each operand. */
  private static double cost(Pairs down, Pairs across) {
    double products =
        PanelMatrix.roundUp(down.count(), 4) * (PanelMatrix.roundUp(across.count(), 4) / 8.0);
    double rebuilds = PanelMatrix.ceilDiv(across.count(), MOST_COLUMNS);
    return products
        + 0.5 * down.terms * down.count() * rebuilds
        + (1.5 + 0.5 * across.terms) * across.count();
  }

  /**
   * Takes in the first rows of the factors.
   *
   * @param add false for the first cases
   */
  public void accumulate(int cases, boolean add) {
    this.cases = cases;
    this.add = add;
    target = null;
    nextJob.set(0);
    team.run(scratch.length, runJobs);
  }

  /** Adds the sums of other cases, which were planned for the same shapes and threads. */
  public void add(KroneckerSums other) {
    for (int index = 0; index < jobs.size(); index++) {
      Job job = jobs.get(index);
      Update.add(job.sums, other.jobs.get(index).sums, job.whole);
    }
  }

  /** Makes A {@code scale} times the sums. */
  public void deliver(NormalEquations equations, double scale) {
    this.scale = scale;
    target = equations;
    nextJob.set(0);
    team.run(scratch.length, runJobs);
  }

  private void runJobs(int slot) {
    for (int index; (index = nextJob.getAndIncrement()) < jobs.size(); ) {
      Job job = jobs.get(index);
      if (target != null) {
        deliver(job, target);
        continue;
      }
      for (int first = 0; first < cases; first += DEPTH) {
        multiply(job, scratch[slot], first, Math.min(DEPTH, cases - first), add || first > 0);
      }
    }
  }

  private static void multiply(Job job, Scratch scratch, int first, int depth, boolean add) {
    Patch patch = job.patch;
    PanelMatrix lines = scratch.lines;
    PanelMatrix across = scratch.across;
    int columns = patch.toColumn() - patch.fromColumn();
    Transfers transfers = Transfers.of(Precision.FLOAT64);
    for (int column = 0; column < columns; column += 4) {
      int count = Math.min(4, columns - column);
      job.across.write(lines, patch.fromColumn() + column, count, first, depth);
      int at = across.index(0, column);
      transfers.gatherFour(
          across, at, lines, lines.at(0), lines.at(1), lines.at(2), lines.at(3), depth);
    }
    Products products = Products.of(Precision.FLOAT64);
    for (int row = 0; row < job.sums.rows; row += STRIP_ROWS) {
      int rows = Math.min(STRIP_ROWS, job.sums.rows - row);
      job.down.write(lines, patch.fromRow() + row, rows, first, depth);
      int end = row + PanelMatrix.roundUp(rows, 4);
      products.multiply(
          TileShape.Form.LINES, job.sums, row, end, 0, columns, lines, -row, across, 0, depth, add);
    }
  }

  private void deliver(Job job, NormalEquations equations) {
    for (int row = job.patch.fromRow(); row < job.patch.toRow(); row++) {
      deliverRow(job, row, equations);
    }
  }

  private void deliverRow(Job job, int row, NormalEquations equations) {
    // The weight from input i to unit j lies at offset + i width + j.
    int oneWidth = job.one.width;
    int otherWidth = job.other.width;
    int oneStart = job.one.offset + job.down.left[row] * (job.inputsDown ? oneWidth : 1);
    int otherStart = job.other.offset + job.down.right[row] * (job.inputsDown ? otherWidth : 1);
    int oneStep = job.inputsDown ? 1 : oneWidth;
    int otherStep = job.inputsDown ? 1 : otherWidth;
    boolean same = job.one.offset == job.other.offset;
    int first = job.patch.fromColumn();
    for (int column = first; column < job.patch.toColumn(); column++) {
      double sum = job.sums.doubles[job.sums.index(row - job.patch.fromRow(), column - first)];
      int one = job.across.left[column] * oneStep;
      int other = job.across.right[column] * otherStep;
      equations.set(oneStart + one, otherStart + other, scale * sum);
      if (same) {
        equations.set(oneStart + other, otherStart + one, scale * sum);
      }
    }
  }
}
