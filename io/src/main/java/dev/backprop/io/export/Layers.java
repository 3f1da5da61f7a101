package dev.backprop.io.export;

import dev.backprop.io.export.Expr.Read;
import dev.backprop.io.export.Expr.Reduction;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Member;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Lowers one step of a network's layers. */
final class Layers {
  /** With fewer than one weight in this many in use, a matrix is stored without its zeros. */
  private static final int SPARSE = 5;

  /** More delayed links than this are read through a table of indices. */
  private static final int FEW_TAPS = 6;

  private final Network network;
  private final double[] weights;
  private final Data.Type type;
  private final int[] order;
  private final Body body;
  private final Read x;
  private final Memory.View before;
  private final List<Read> outputs = new ArrayList<>();
  private final Read[] carried;
  private long storedWeights;

  /** Writes every layer into the body. {@code order} says which input each element of x is. */
  Layers(Member member, int[] order, Body body, Read x, Memory.View before) {
    network = member.network();
    weights = member.weights();
    type = member.precision() == Precision.FLOAT32 ? Data.Type.FLOAT32 : Data.Type.FLOAT64;
    this.order = order;
    this.body = body;
    this.x = x;
    this.before = before;
    carried = new Read[network.layers().size()];
    for (int index = 0; index < carried.length; index++) {
      outputs.add(layer(index));
    }
  }

  Read output() {
    return outputs.get(outputs.size() - 1);
  }

  Read nextState() {
    return before.advance(this::carriedBy, layer -> carried[layer]);
  }

  long storedWeights() {
    return storedWeights;
  }

  private Read layer(int index) {
    Layer layer = network.layers().get(index);
    List<Block> blocks = network.blocks(index);
    String n = Integer.toString(index + 1);
    int size = layer.size();
    Expr sums = product(blocks.get(0), "W" + n, "B" + n, "into" + n);
    body.note("Layer " + n + ": " + describe(layer) + ".");
    Expr output =
        switch (layer.cell()) {
          case DENSE ->
              layer.activation().equals(Activation.SOFTMAX)
                  ? softmax(body.assign("z" + n, sums))
                  : Curve.activate(layer.activation(), sums);
          case LEAKY -> {
            Read old = before.carried(index);
            Expr gap = body.assign("z" + n, sums).minus(old);
            Expr rates = body.constants("rate" + n, rates(blocks.get(1)));
            carried[index] = body.assign("potential" + n, old.plus(rates.times(gap)));
            yield Curve.activate(layer.activation(), carried[index]);
          }
          case GRU -> {
            Read z = body.assign("z" + n, sums);
            Read u = body.assign("u" + n, product(blocks.get(1), "U" + n, "C" + n, "own" + n));
            Read reset = gate("reset" + n, z.part(0, size).plus(u.part(0, size)));
            Read update = gate("update" + n, z.part(size, size).plus(u.part(size, size)));
            Expr drive = z.part(2 * size, size).plus(reset.times(u.part(2 * size, size)));
            Read fresh = body.assign("candidate" + n, Fn.TANH.of(drive));
            yield fresh.plus(update.times(carriedBy(Link.layer(index).delayed(1)).minus(fresh)));
          }
          case LSTM -> {
            Read z = body.assign("z" + n, sums);
            Read admit = gate("admit" + n, z.part(0, size));
            Read keep = gate("keep" + n, z.part(size, size));
            Expr added = admit.times(Fn.TANH.of(z.part(2 * size, size)));
            carried[index] = body.assign("cell" + n, keep.times(before.carried(index)).plus(added));
            yield gate("expose" + n, z.part(3 * size, size)).times(Fn.TANH.of(carried[index]));
          }
        };
    return body.assign("h" + n, output);
  }

  private static String describe(Layer layer) {
    String kind =
        switch (layer.cell()) {
          case DENSE -> layer.activation().name();
          case LEAKY -> "leaky " + layer.activation().name();
          case GRU, LSTM -> layer.cell().name();
        };
    return layer.size() + " " + kind + (layer.size() == 1 ? " unit" : " units");
  }

  private Read gate(String name, Expr sums) {
    return body.assign(name, Curve.LOGISTIC.at(sums));
  }

  private Expr softmax(Read sums) {
    Read top = body.reduce("top", Reduction.LARGEST, sums);
    return body.shares(body.assign("odds", Fn.EXP.of(sums.minus(top))));
  }

  private double[] rates(Block leaks) {
    return Arrays.stream(weights, leaks.offset(), leaks.end())
        .map(Activation.LOGISTIC::value)
        .toArray();
  }

  private Read carriedBy(Link link) {
    if (link.delay() > 0) {
      return before.delayed(link);
    }
    return link.fromInput()
        ? x.part(network.firstInput(link.source()), network.size(link))
        : outputs.get(link.source());
  }

  /** What a block's links carry, side by side. */
  private Read source(Block block, String name) {
    List<Read> taps = block.links().stream().map(this::carriedBy).toList();
    List<Expr> parts = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= taps.size(); to++) {
      Vec vec = taps.get(from).vec();
      if (to == taps.size() || !taps.get(to).vec().equals(vec)) {
        List<Read> run = taps.subList(from, to);
        if (run.size() <= FEW_TAPS) {
          parts.addAll(run);
        } else {
          IntStream at = run.stream().flatMapToInt(tap -> IntStream.range(tap.from(), tap.end()));
          parts.add(body.pick(name + "_taps", vec, at.toArray()));
        }
        from = to;
      }
    }
    return body.join(name, parts);
  }

  private Expr product(Block block, String matrixName, String biasName, String sourceName) {
    Read source = source(block, sourceName);
    double[] matrix = matrix(block);
    double[] biases =
        block.bias()
            ? Arrays.copyOfRange(weights, block.offset(), block.offset() + block.width())
            : new double[block.width()];
    Data bias = new Data(body.dataName(biasName), type, biases);
    String name = body.dataName(matrixName);
    int used = (int) Arrays.stream(matrix).filter(weight -> weight != 0).count();
    if (used == 0 || used >= matrix.length / SPARSE) {
      storedWeights += matrix.length + (long) biases.length;
      return new Expr.Dense(new Data(name, type, matrix, block.fanIn()), bias, source);
    }
    storedWeights += used + (long) biases.length;
    int[] starts = new int[block.width() + 1];
    int[] sources = new int[used];
    double[] values = new double[used];
    for (int at = 0, count = 0; at < matrix.length; at++) {
      if (matrix[at] != 0) {
        sources[count] = at % block.fanIn();
        values[count++] = matrix[at];
      }
      starts[at / block.fanIn() + 1] = count;
    }
    return new Expr.Sparse(
        new Data(name, type, values),
        Data.indices(name + "_START", starts),
        Data.indices(name + "_FROM", sources),
        bias,
        source);
  }

  /** A block's weights as [to][from], with those from the inputs in the order of x. */
  private double[] matrix(Block block) {
    double[] matrix = new double[block.width() * block.fanIn()];
    int start = 0;
    for (Link link : block.links()) {
      int first = link.fromInput() ? network.firstInput(link.source()) : 0;
      for (int i = 0; i < network.size(link); i++) {
        int from = start + (link.fromInput() ? order[first + i] - first : i);
        for (int to = 0; to < block.width(); to++) {
          matrix[to * block.fanIn() + start + i] = weights[block.weightIndex(from, to)];
        }
      }
      start += network.size(link);
    }
    return matrix;
  }
}
