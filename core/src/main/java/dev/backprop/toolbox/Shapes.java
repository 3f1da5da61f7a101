package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Checks data against a net, and fills in the delay states that were left out. */
final class Shapes {
  private Shapes() {}

  /** The batch with a signal for each input, one for the targets, and every delay state. */
  static NetData complete(Net net, NetData batch) {
    Signals x = batch.x();
    if (net.inputs().isEmpty()) {
      Signals t = batch.t();
      int cases = Math.max(1, Math.max(batch.ai().cases(), t.cases()));
      x = new Signals(List.of(), Math.max(x.steps(), t.steps()), cases);
    } else {
      x = split(x, net.inputs().stream().map(Port::size).toList(), "the inputs");
    }
    Signals t = batch.t();
    if (!t.isEmpty()) {
      requireAlike(x, t);
      t = split(t, List.of(net.output().size()), "the targets");
    }
    return states(net, new NetData(x, batch.xi(), batch.ai(), t, batch.ew()), x.cases());
  }

  static void requireAlike(Signals x, Signals t) {
    if (t.steps() != x.steps() || t.cases() != x.cases()) {
      throw new BadInputException(
          "the inputs have %s, but the targets have %s; each case is a column, so transpose data that has a case in each row"
              .formatted(describe(x), describe(t)));
    }
  }

  static NetData states(Net net, NetData batch, int cases) {
    List<Integer> inputs = net.inputs().stream().map(Port::size).toList();
    List<Integer> layers = net.layers().stream().map(NetLayer::size).toList();
    return new NetData(
        batch.x(),
        state(batch.xi(), inputs, net.numInputDelays(), cases, "the input delay states Xi"),
        state(batch.ai(), layers, net.numLayerDelays(), cases, "the layer delay states Ai"),
        batch.t(),
        batch.ew());
  }

  private static Signals state(
      Signals given, List<Integer> sizes, int steps, int cases, String name) {
    List<Matrix> zeros = sizes.stream().map(size -> Matrix.zeros(size, steps * cases)).toList();
    Signals state = new Signals(zeros, steps, cases);
    if (given.isEmpty()) {
      return state;
    }
    require(
        given.steps() == steps && given.cases() == cases,
        name + " must have " + describe(state),
        describe(given));
    if (given.count() != sizes.size()) {
      return split(given, sizes, name);
    }
    // A layer that had no size when its state was made has no rows in it.
    List<Matrix> matrices = new ArrayList<>(given.matrices());
    for (int i = 0; i < matrices.size(); i++) {
      matrices.set(i, matrices.get(i).rows() == 0 ? zeros.get(i) : matrices.get(i));
    }
    return split(given.with(matrices), sizes, name);
  }

  /** Signals of these sizes. One matrix may hold them all, one above the other. */
  private static Signals split(Signals given, List<Integer> sizes, String name) {
    List<Integer> rows = given.matrices().stream().map(Matrix::rows).toList();
    if (rows.equals(sizes)) {
      return given;
    }
    int total = sizes.stream().mapToInt(Integer::intValue).sum();
    if (!rows.equals(List.of(total))) {
      throw new BadInputException(
          "%s must have %s rows, one for each variable, but have %s; each case is a column"
              .formatted(name, list(sizes), list(rows)));
    }
    List<Matrix> parts = new ArrayList<>();
    int first = 0;
    for (int size : sizes) {
      parts.add(given.get(0).rows(first, first + size));
      first += size;
    }
    return given.with(parts);
  }

  private static String list(List<Integer> sizes) {
    return sizes.isEmpty()
        ? "no"
        : String.join(" and ", sizes.stream().map(String::valueOf).toList());
  }

  static String describe(Signals signals) {
    String cases = signals.cases() + (signals.cases() == 1 ? " column" : " columns");
    return signals.steps() == 1 ? cases : signals.steps() + " time steps of " + cases;
  }
}
