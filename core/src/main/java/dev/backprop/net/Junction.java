package dev.backprop.net;

import dev.backprop.kernel.Bands;
import dev.backprop.kernel.PanelMatrix;
import dev.backprop.kernel.Patch;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Products;
import dev.backprop.kernel.Transfers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One block of weights at work in a pass: from its links to its sums, and back from its deltas. */
final class Junction {
  /**
   * Where a link reads.
   *
   * @param row its first row in the signal
   * @param gradient where the derivatives by what it carries go, if they are wanted
   */
  record Tap(Signal signal, int row, int size, int delay, @Nullable PanelMatrix gradient) {}

  /** The time steps whose deltas are summed into the gradient together, while in the cache. */
  static final int STRETCH = 12;

  final Block block;
  final PanelMatrix sums;
  final PanelMatrix deltas;
  final int index;
  private final Tap[] taps;
  private final Products products;
  private final Transfers transfers;

  /** What the links carry, side by side; null when it is all of one signal, as it is. */
  private final @Nullable PanelMatrix gathered;

  /** The kernels of a narrow pass. */
  private final @Nullable Bands bands;

  /** The kernels of a wide pass's gradient, if the units are too few to fill a tile's vectors. */
  private final @Nullable Bands thin;

  /** In a wide pass that finds a gradient, the deltas with a row for each case. */
  private final PanelMatrix deltasByCase;

  /** In such a pass that is timed, the inputs from the start of each stretch on. */
  private final PanelMatrix[] stretches;

  Junction(
      Layout layout, int index, Block block, List<Tap> taps, PanelMatrix sums, PanelMatrix deltas) {
    this.block = block;
    this.index = index;
    this.sums = sums;
    this.deltas = deltas;
    this.taps = taps.toArray(new Tap[0]);
    products = Products.of(layout.precision());
    transfers = Transfers.of(layout.precision());
    boolean direct =
        taps.size() == 1
            && taps.get(0).delay == 0
            && taps.get(0).size == taps.get(0).signal.values.rows();
    if (direct) {
      gathered = null;
    } else {
      // Only a gradient needs the inputs of earlier steps, which is much for a long delay line.
      boolean passing = layout.timed() && layout.use() != Layout.Use.GRADIENT;
      Layout own =
          passing ? new Layout(layout.precision(), layout.narrow(), true, 1, layout.use()) : layout;
      PanelMatrix matrix =
          block.bias() ? own.withOnes(block.fanIn(), 0) : own.matrix(block.fanIn());
      gathered = passing ? matrix.repeated() : matrix;
    }
    Precision precision = layout.precision();
    bands =
        layout.narrow()
            ? new Bands(precision, block.width(), layout.backward() ? block.rows() : 0)
            : null;
    boolean sumsGradient = layout.use() == Layout.Use.GRADIENT && !layout.narrow();
    int kept = layout.timed() ? Math.min(STRETCH, layout.panels()) : layout.panels();
    int cases = sumsGradient ? kept * layout.lanes() : 0;
    thin =
        sumsGradient && Bands.suits(precision, block.width())
            ? new Bands(precision, cases, block.rows())
            : null;
    deltasByCase =
        thin != null
            ? PanelMatrix.panels(precision, true, cases, 0, block.width())
            : PanelMatrix.zeros(precision, cases, sumsGradient ? block.width() : 0);
    stretches =
        new PanelMatrix
            [sumsGradient && layout.timed() ? PanelMatrix.ceilDiv(layout.panels(), STRETCH) : 0];
    for (int i = 0; i < stretches.length; i++) {
      stretches[i] = inputs().delayed(-i * STRETCH);
    }
  }

  /** The taps of a block, among the signals of a pass. */
  static List<Tap> taps(
      Network network, Layout layout, Block block, Signal in, List<Signal> layers) {
    List<Tap> taps = new ArrayList<>();
    for (Link link : block.links()) {
      Signal signal = link.fromInput() ? in : layers.get(link.source());
      int row = link.fromInput() ? network.firstInput(link.source()) : 0;
      int size = network.size(link);
      boolean wanted = link.fromInput() ? layout.use() == Layout.Use.EVERYTHING : layout.backward();
      PanelMatrix gradient = wanted ? signal.gradient.rows(row, size).delayed(link.delay()) : null;
      taps.add(new Tap(signal, row, size, link.delay(), gradient));
    }
    return taps;
  }

  /** What the block's rows multiply. */
  PanelMatrix inputs() {
    if (gathered != null) {
      return gathered;
    }
    return block.bias() ? taps[0].signal.withOnes : taps[0].signal.values;
  }

  void forward(Multiplier weights, int fromPanel, int toPanel) {
    for (int panel = fromPanel; gathered != null && panel < toPanel; panel++) {
      int row = block.bias() ? 1 : 0;
      for (Tap tap : taps) {
        gathered.copyRows(row, panel, tap.signal.values, tap.row, panel - tap.delay, tap.size);
        row += tap.size;
      }
    }
    weights.multiply(this, fromPanel, toPanel);
  }

  /** Writes the sums that a matrix of weights makes of the inputs. */
  void multiply(PanelMatrix weights, int fromPanel, int toPanel) {
    if (bands == null) {
      products.forward(sums, 0, sums.rows(), weights, inputs(), fromPanel, toPanel);
      return;
    }
    for (int panel = fromPanel; panel < toPanel; panel++) {
      bands.forward(sums, weights, inputs(), panel);
    }
  }

  /** Passes the deltas back along each link. */
  void backward(Weights weights, int fromPanel, int toPanel) {
    for (int panel = fromPanel; bands != null && panel < toPanel; panel++) {
      deltas.clearSpare(panel);
    }
    PanelMatrix matrix = weights.matrix(index);
    int row = block.bias() ? 1 : 0;
    for (Tap tap : taps) {
      PanelMatrix gradient = tap.gradient;
      if (gradient != null && bands == null) {
        products.backward(gradient, matrix, row, deltas, fromPanel, toPanel, tap.signal.summed);
      } else if (gradient != null && bands != null) {
        for (int panel = fromPanel; panel < toPanel; panel++) {
          bands.backward(gradient, matrix, row, deltas, panel, tap.signal.summed);
        }
      }
      row += tap.size;
    }
  }

  /** Keeps a wide pass's deltas in the form that {@link #gradient} needs. */
  void keepDeltas(int fromPanel, int toPanel) {
    for (int panel = fromPanel; panel < toPanel; panel++) {
      int row = (stretches.length == 0 ? panel : panel % STRETCH) * deltas.lanes();
      if (thin == null) {
        transfers.transposePanel(deltasByCase, row, deltas, panel, deltas.lanes());
      } else {
        transfers.spread(deltasByCase, row, 0, deltas, panel);
      }
    }
  }

  /** The sum over a wide pass's first columns of inputs times deltas, within a patch. */
  void gradient(Weights gradient, Patch patch, int columns, boolean add) {
    gradient(gradient, patch, inputs(), columns, add);
  }

  /** The same, from a copy of the inputs. */
  void gradient(Weights gradient, Patch patch, PanelMatrix inputs, int columns, boolean add) {
    if (thin == null) {
      products.multiply(gradient.matrix(index), patch, inputs, deltasByCase, columns, add);
    } else {
      thin.multiply(gradient.matrix(index), patch, inputs, deltasByCase, columns, add);
    }
  }

  /** The same for the first steps of one stretch of a timed pass. */
  void gradientOfStretch(Weights gradient, Patch patch, int stretch, int steps, boolean add) {
    gradient(gradient, patch, stretches[stretch], steps * deltas.lanes(), add);
  }

  /** Adds {@code scale} times the same sum, over a narrow pass's first panels. */
  void addGradient(Weights target, int panels, double scale) {
    for (int panel = 0; panel < panels; panel++) {
      Objects.requireNonNull(bands).addOuter(target.matrix(index), inputs(), deltas, panel, scale);
    }
  }
}
