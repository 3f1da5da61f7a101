package dev.backprop.io.matlab;

import static dev.backprop.util.Checks.require;

import dev.backprop.toolbox.Division;
import dev.backprop.toolbox.Fcn;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.Performance;
import dev.backprop.toolbox.Processing;
import dev.backprop.toolbox.Signals;
import java.util.List;
import java.util.Locale;

/** The arguments and results of the processing, division and performance functions. */
final class DataCalls {
  private DataCalls() {}

  /**
   * {@code [Y, PS] = f(X, params...)}, {@code f('apply', X, PS)} or {@code f('reverse', Y, PS)}.
   */
  static List<Object> process(Call call) {
    if (!call.arg(0).isText()) {
      Signals x = call.signals(0);
      Fcn settings = Processing.fit(withParams(call, Fcn.named(call.name()), 1), x.matrix());
      return List.of(
          call.like(0, replaced(x, Processing.apply(settings, x.matrix()))),
          NetWriter.settings(settings));
    }
    String action = call.arg(0).text().toLowerCase(Locale.ROOT);
    require(
        List.of("apply", "reverse").contains(action),
        "the action must be apply or reverse",
        action);
    Fcn settings = NetReader.settings(Fcn.named(call.name()), call.arg(2));
    Signals given = call.signals(1);
    Matrix data = given.matrix();
    int rows = (int) settings.number("xrows");
    // As in MATLAB, the settings of a single row serve for any number of rows.
    boolean repeated = settings.has("gain") && rows == 1 && data.rows() != 1;
    Matrix flat = repeated ? Matrix.row(data.values()) : data;
    Matrix done =
        action.equals("apply")
            ? Processing.apply(settings, flat)
            : Processing.reverse(settings, flat);
    Matrix shaped =
        repeated
            ? Matrix.of(data.rows(), data.columns(), (row, at) -> done.get(at * data.rows() + row))
            : done;
    return List.of(call.like(1, replaced(given, shaped)));
  }

  private static Signals replaced(Signals old, Matrix values) {
    return new Signals(List.of(values), old.steps(), old.cases());
  }

  /** Parameters come in their order, as name-value pairs, or as the fields of a struct. */
  private static Fcn withParams(Call call, Fcn defaults, int first) {
    List<String> names = List.copyOf(defaults.params().keySet());
    Fcn fcn = defaults;
    for (int index = first; index < call.args().size(); index++) {
      MatValue arg = call.arg(index);
      if (arg.isStruct()) {
        for (String name : names) {
          fcn = arg.has(name) ? NetReader.with(fcn, name, arg.field(name)) : fcn;
        }
      } else if (arg.isText()) {
        require(names.contains(arg.text()), "a parameter must be one of " + names, arg.text());
        fcn = NetReader.with(fcn, arg.text(), call.arg(++index));
      } else {
        require(index - first < names.size(), "the parameters are " + names, "given more");
        fcn = NetReader.with(fcn, names.get(index - first), arg);
      }
    }
    return fcn;
  }

  /** {@code [trainInd, valInd, testInd] = f(Q, params...)}. */
  static List<Object> divide(Call call) {
    Fcn fcn = withParams(call, Fcn.named(call.name()), 1);
    Division division = call.toolbox().divide(fcn, call.arg(0).integer(0));
    return List.of(
        MatArrays.positions(division.train()),
        MatArrays.positions(division.validation()),
        MatArrays.positions(division.test()));
  }

  /** {@code f(net, t, y, ew, params...)}, {@code f(t, y)} or {@code f(e)}. */
  static double score(Call call) {
    int first = call.isNet(0) ? 1 : 0;
    int options = call.withoutOptions().args().size();
    Signals t = call.signals(first);
    if (first == 0) {
      Matrix errors = t.matrix();
      boolean hasOutputs =
          options > 1
              && !call.arg(1).isStruct()
              && call.signals(1).matrix().shape().equals(errors.shape());
      Signals y =
          hasOutputs ? call.signals(1) : replaced(t, Matrix.zeros(errors.rows(), errors.columns()));
      return new Performance(Fcn.named(call.name()), errors.minmax()).of(t, y, Signals.NONE);
    }
    Net net = call.net();
    if (!call.name().equals("perform")) {
      net =
          net.withMethods(
              net.methods()
                  .withPerform(withParams(call, Fcn.named(call.name()), Math.min(4, options))));
    }
    return call.toolbox()
        .perform(net, t, call.signals(2), options > 3 ? call.signals(3) : Signals.NONE);
  }
}
