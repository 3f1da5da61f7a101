package dev.backprop.io.matlab;

import dev.backprop.model.Model;
import dev.backprop.toolbox.ColumnNames;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.NetData;
import dev.backprop.toolbox.Signals;
import dev.backprop.toolbox.Toolbox;
import java.nio.file.Path;
import java.util.List;

/** Answers a script's call, by its name, with its results in MATLAB's order. */
final class Calls {
  private Calls() {}

  static List<Object> answer(Call call) {
    Toolbox toolbox = call.toolbox();
    return switch (call.name()) {
      case "network" -> net(call, call.net());
      case "init" -> net(call, toolbox.init(call.net()));
      case "configure" -> net(call, configure(call));
      case "getwb" -> List.of(Matrix.column(call.net().getwb()));
      case "setwb" -> net(call, call.net().setwb(call.arg(1).matrix().values()));
      case "train" -> RunCalls.train(call.withoutOptions());
      case "adapt" -> RunCalls.adapt(call);
      case "sim" -> RunCalls.sim(call.withoutOptions());
      case "preparets" -> preparets(call);
      case "closeloop", "openloop" -> switchLoop(call);
      case "removedelay" -> net(call, toolbox.removedelay(call.net(), call.arg(1).integer(1)));
      case "adddelay" -> net(call, toolbox.removedelay(call.net(), -call.arg(1).integer(1)));
      case "savemodel" -> {
        call.net().toModel(ColumnNames.DEFAULT).save(Path.of(call.arg(1).text()));
        yield List.of(true);
      }
      case "loadmodel" -> net(call, Net.of(Model.load(Path.of(call.arg(0).text()))));
      case "perform", "mse", "sse", "mae", "sae", "crossentropy" -> List.of(DataCalls.score(call));
      case "mapminmax", "mapstd", "removeconstantrows", "removerows", "fixunknowns" ->
          DataCalls.process(call);
      case "dividerand", "divideblock", "divideint", "divideind", "dividetrain" ->
          DataCalls.divide(call);
      default -> net(call, ConstructorCalls.build(call));
    };
  }

  private static List<Object> net(Call call, Net net) {
    return List.of(call.result(net));
  }

  private static List<Object> switchLoop(Call call) {
    Toolbox toolbox = call.toolbox();
    Net net = call.net();
    boolean closing = call.name().equals("closeloop");
    Net switched = closing ? toolbox.closeloop(net) : toolbox.openloop(net);
    if (call.wanted() < 2) {
      return net(call, switched);
    }
    Signals xf = call.signals(1);
    Signals af = call.signals(2);
    NetData states = closing ? toolbox.closeloop(net, xf, af) : toolbox.openloop(net, xf, af);
    return List.of(call.result(switched), states.xi(), states.ai());
  }

  /** {@code configure(net, x, t)}, {@code (net, 'inputs', x)} or {@code (net, 'outputs', t)}. */
  private static Net configure(Call call) {
    if (!call.arg(1).isText()) {
      return call.toolbox().configure(call.net(), NetData.of(call.signals(1), call.signals(2)));
    }
    boolean inputs = call.arg(1).text().startsWith("input");
    Signals data = call.signals(2);
    return call.toolbox()
        .configure(
            call.net(), inputs ? NetData.of(data, Signals.NONE) : NetData.of(Signals.NONE, data));
  }

  private static List<Object> preparets(Call call) {
    Net net = call.net();
    NetData batch =
        call.toolbox()
            .preparets(net, call.signals(1), call.signals(2), call.signals(3), call.signals(4));
    Object weights = batch.ew().count() == 0 ? List.of(1) : batch.ew();
    int shift = Math.max(net.numInputDelays(), net.numLayerDelays());
    return List.of(batch.x(), batch.xi(), batch.ai(), batch.t(), weights, shift);
  }
}
