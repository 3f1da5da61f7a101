package dev.backprop.io.matlab;

import static dev.backprop.util.Checks.require;

import dev.backprop.toolbox.Architectures;
import dev.backprop.toolbox.Fcn;
import dev.backprop.toolbox.Methods;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.Port;
import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.List;

/** The arguments of the toolbox's constructors, present and obsolete. */
final class ConstructorCalls {
  private static final List<Integer> TWO_STEPS = List.of(1, 2);

  private final Call call;

  private ConstructorCalls(Call call) {
    this.call = call;
  }

  static Net build(Call call) {
    return new ConstructorCalls(call).build();
  }

  private Net build() {
    return switch (call.name()) {
      case "feedforwardnet", "fitnet" -> chain(0, 1);
      case "cascadeforwardnet" -> Architectures.cascaded(chain(0, 1));
      case "patternnet" ->
          Architectures.pattern(
              hidden(0), call.arg(1).text("trainscg"), call.arg(2).text("crossentropy"));
      case "timedelaynet" -> Architectures.delayed(chain(1, 2), List.of(delays(0)));
      case "distdelaynet" ->
          Architectures.delayed(
              chain(1, 2),
              call.arg(0).isEmpty()
                  ? List.of(TWO_STEPS, TWO_STEPS)
                  : call.arg(0).list().stream().map(taps -> taps.integers(List.of(0))).toList());
      case "narnet" -> Architectures.nar(chain(1, 3), delays(0), call.arg(2).text("open"));
      case "narxnet" ->
          Architectures.narx(
              Architectures.delayed(chain(2, 4), List.of(delays(0))),
              delays(1),
              call.arg(3).text("open"));
      case "layrecnet" -> Architectures.recurrent(chain(1, 2), delays(0), true);
      case "elmannet" -> Architectures.recurrent(chain(1, 2), delays(0), false);
      case "linearlayer" -> linear(0);
      case "perceptron" -> perceptron(0);
      case "newlin" -> sizedByData(linear(2));
      case "newp" -> sizedByData(perceptron(2));
      case "newff", "newfit", "newpr", "newcf", "newelm" ->
          hasRangesAndSizes() ? fromRanges() : fromData();
      default -> throw new BadInputException("there is no toolbox function " + call.name());
    };
  }

  private Net chain(int sizes, int trainFcn) {
    return Architectures.feedforward(hidden(sizes), call.arg(trainFcn).text("trainlm"));
  }

  /** Ten units if the argument is left out, but no hidden layer if it is {@code []}. */
  private List<Integer> hidden(int index) {
    return call.arg(index).integers(index < call.args().size() ? List.of() : List.of(10));
  }

  private List<Integer> delays(int index) {
    return call.arg(index).integers(TWO_STEPS);
  }

  private Net linear(int first) {
    return call.toolbox()
        .linearlayer(call.arg(first).integers(List.of(0)), call.arg(first + 1).number(0.01));
  }

  private Net perceptron(int first) {
    return Architectures.single(
        call.arg(first).text("hardlim"),
        Fcn.named(call.arg(first + 1).text("learnp")),
        "trainc",
        "mae");
  }

  /** {@code newp(P, T)} or {@code newp(PR, S)}. */
  private Net sizedByData(Net net) {
    boolean isSize = call.arg(1).count() == 1 && !call.arg(1).isCell();
    int outputs = isSize ? call.arg(1).integer(1) : call.signals(1).matrix().rows();
    return Architectures.ranged(net, call.signals(0).matrix().minmax(), outputs);
  }

  /** In the older signature, the third argument names the transfer functions. */
  private boolean hasRangesAndSizes() {
    require(
        call.args().size() >= 2, call.name() + " needs at least 2 arguments", call.args().size());
    if (call.args().size() > 2) {
      return !call.arg(2).isNumeric();
    }
    return call.arg(0).columns() == 2
        && call.arg(1).rows() == 1
        && Arrays.stream(call.arg(1).matrix().values())
            .allMatch(size -> size >= 1 && size % 1 == 0);
  }

  /** {@code newff(PR, [S1 ... SN], TF, BTF, BLF, PF)}. */
  private Net fromRanges() {
    List<Integer> sizes = call.arg(1).integers(List.of(1));
    int last = sizes.size() - 1;
    Net net = layered(sizes.subList(0, last), "tansig", 2);
    return call.toolbox().init(Architectures.ranged(net, call.arg(0).matrix(), sizes.get(last)));
  }

  /** {@code newff(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)}. */
  private Net fromData() {
    String output = call.name().equals("newpr") ? "tansig" : "purelin";
    Net net = Architectures.fixingUnknowns(layered(call.arg(2).integers(List.of()), output, 3));
    if (call.args().size() > 7) {
      net = net.withInput(0, Port.unconfigured(call.arg(7).texts().toArray(String[]::new)));
    }
    if (call.args().size() > 8) {
      net = net.withOutput(Port.unconfigured(call.arg(8).texts().toArray(String[]::new)));
    }
    if (call.args().size() > 9) {
      net = net.divideFcn(call.arg(9).text(""));
    }
    return call.toolbox().configure(net, call.signals(0).matrix(), call.signals(1).matrix());
  }

  /** The arguments TF, BTF, BLF and PF, from {@code first} on. */
  private Net layered(List<Integer> hidden, String outputFcn, int first) {
    String usual =
        call.name().equals("newelm")
            ? "traingdx"
            : call.name().equals("newpr") ? "trainscg" : "trainlm";
    Net net = Architectures.feedforward(hidden, call.arg(first + 1).text(usual));
    if (call.name().equals("newcf")) {
      net = Architectures.cascaded(net);
    } else if (call.name().equals("newelm")) {
      Methods old = net.methods();
      net =
          Architectures.recurrent(net, List.of(1), false)
              .withMethods(new Methods(old.train(), old.perform(), old.divide(), "sample", false));
    }
    List<String> names = call.arg(first).texts().stream().limit(hidden.size() + 1L).toList();
    net = Architectures.withTransferFcns(net.transferFcn(hidden.size(), outputFcn), names);
    return net.learnFcn(Fcn.named(call.arg(first + 2).text("learngdm")))
        .performFcn(call.arg(first + 3).text("mse"));
  }
}
