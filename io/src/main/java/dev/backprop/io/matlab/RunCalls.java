package dev.backprop.io.matlab;

import dev.backprop.toolbox.Adapted;
import dev.backprop.toolbox.Division;
import dev.backprop.toolbox.Fcn;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Methods;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.NetData;
import dev.backprop.toolbox.Signals;
import dev.backprop.toolbox.Simulated;
import dev.backprop.toolbox.Trained;
import dev.backprop.toolbox.TrainingRecord;
import dev.backprop.train.Progress;
import dev.backprop.train.Stop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The arguments and results of {@code train}, {@code adapt} and {@code sim}. */
final class RunCalls {
  private RunCalls() {}

  /** {@code [Y, Xf, Af, E, perf] = sim(net, X, Xi, Ai, T)}. */
  static List<Object> sim(Call call) {
    Net net = call.net();
    NetData batch =
        new NetData(
            call.signals(1), call.signals(2), call.signals(3), call.signals(4), Signals.NONE);
    Simulated run = call.toolbox().sim(net, batch);
    List<Object> results = new ArrayList<>(List.of(call.like(1, run.y()), run.xf(), run.af()));
    if (call.wanted() > 3) {
      double score = call.toolbox().perform(net, batch.t(), run.y(), Signals.NONE);
      results.addAll(List.of(call.like(1, errors(batch.t(), run.y())), score));
    }
    return results;
  }

  /** {@code [net, Y, E, Xf, Af, ar] = adapt(net, X, T, Xi, Ai)}. */
  static List<Object> adapt(Call call) {
    NetData batch = batch(call, call.signals(5));
    Adapted adapted = call.toolbox().adapt(call.net(), batch);
    int passes = call.arg(0).field("adaptParam").field("passes").integer(1);
    for (int pass = 1; pass < passes && !call.console().isCancelled(); pass++) {
      adapted = call.toolbox().adapt(adapted.net(), batch);
    }
    Simulated run = adapted.run();
    double score = call.toolbox().perform(adapted.net(), batch.t(), run.y(), batch.ew());
    return List.of(
        call.result(adapted.net()),
        call.like(1, run.y()),
        call.like(1, errors(batch.t(), run.y())),
        run.xf(),
        run.af(),
        Map.of("perf", score));
  }

  /** {@code [net, tr, Y, E, Xf, Af] = train(net, X, T, Xi, Ai, EW)}, or with VV and TV for EW. */
  static List<Object> train(Call call) {
    Net net = call.net();
    boolean ownSets = call.arg(5).isStruct() || call.arg(6).isStruct();
    NetData batch = batch(call, ownSets ? Signals.NONE : call.signals(5));
    Trained trained = ownSets ? trainOnOwnSets(call, net) : run(call, net, batch);
    List<Object> results = new ArrayList<>(List.of(call.result(trained.net())));
    if (call.wanted() > 1) {
      results.add(record(trained.net().methods(), trained.tr()));
    }
    if (call.wanted() > 2) {
      Simulated run = call.toolbox().sim(trained.net(), batch);
      results.addAll(
          List.of(
              call.like(1, run.y()), call.like(1, errors(batch.t(), run.y())), run.xf(), run.af()));
    }
    return results;
  }

  private static NetData batch(Call call, Signals errorWeights) {
    return new NetData(
        call.signals(1), call.signals(3), call.signals(4), call.signals(2), errorWeights);
  }

  private static Trained run(Call call, Net net, NetData batch) {
    Fcn trainFcn = net.methods().train();
    boolean shown = trainFcn.has("showCommandLine") && trainFcn.number("showCommandLine") != 0;
    double every = shown ? trainFcn.number("show") : Double.NaN;
    String name = trainFcn.name().toUpperCase(Locale.ROOT);
    Consumer<Progress> listener =
        progress -> {
          if (progress.epoch() % every == 0) {
            call.console()
                .println(
                    String.format(
                        Locale.ROOT,
                        "%s, Epoch %d/%d, Performance %.6g",
                        name,
                        progress.epoch(),
                        progress.epochs(),
                        progress.loss()));
          }
        };
    Trained trained = call.toolbox().train(net, batch, listener, call.console()::isCancelled);
    if (shown || trained.tr().stop() == Stop.DIVERGED) {
      call.console().println(name + ", " + trained.tr().stopText());
    }
    return trained;
  }

  /** Scripts from before the dividers pass validation and test data as structs of P and T. */
  private static Trained trainOnOwnSets(Call call, Net net) {
    List<Matrix> x = new ArrayList<>(List.of(call.arg(1).matrix()));
    List<Matrix> t = new ArrayList<>(List.of(call.arg(2).matrix()));
    Fcn divide = Fcn.named("divideind");
    int first = 0;
    for (String set : List.of("trainInd", "valInd", "testInd")) {
      if (first > 0) {
        x.add(call.arg(4 + x.size()).field("P").matrix());
        t.add(call.arg(4 + t.size()).field("T").matrix());
      }
      int end = first + x.get(x.size() - 1).columns();
      divide = divide.with(set, MatArrays.positions(IntStream.range(first, end).toArray()));
      first = end;
    }
    Methods own = net.methods();
    Trained trained =
        run(
            call,
            net.withMethods(own.withDivide(divide)),
            NetData.of(Matrix.beside(x), Matrix.beside(t)));
    return new Trained(trained.net().withMethods(own), trained.tr());
  }

  private static Signals errors(Signals targets, Signals outputs) {
    Matrix t = targets.matrix();
    Matrix y = outputs.matrix();
    Matrix errors =
        Matrix.of(y.rows(), y.columns(), (row, column) -> t.get(row, column) - y.get(row, column));
    return new Signals(List.of(errors), outputs.steps(), outputs.cases());
  }

  private static Map<String, Object> record(Methods methods, TrainingRecord tr) {
    Map<String, Object> fields = new LinkedHashMap<>();
    NetWriter.put(fields, "train", methods.train());
    NetWriter.put(fields, "perform", methods.perform());
    NetWriter.put(fields, "divide", methods.divide());
    fields.put("divideMode", methods.divideMode());
    Division division = tr.division();
    List<int[]> sets = List.of(division.train(), division.validation(), division.test());
    List<String> names = List.of("train", "val", "test");
    Signals masks = tr.masks();
    for (int set = 0; set < 3; set++) {
      fields.put(names.get(set) + "Ind", MatArrays.positions(sets.get(set)));
      fields.put(
          names.get(set) + "Mask",
          new Signals(List.of(masks.get(set)), masks.steps(), masks.cases()));
    }
    fields.put("stop", tr.stopText());
    fields.put("num_epochs", tr.numEpochs());
    fields.put("best_epoch", tr.bestEpoch());
    fields.put("goal", methods.train().params().getOrDefault("goal", 0));
    fields.put("states", List.copyOf(tr.states().keySet()));
    fields.putAll(tr.states());
    for (String state : List.of("perf", "vperf", "tperf")) {
      fields.put("best_" + state, tr.best(state));
    }
    return fields;
  }
}
