package dev.backprop.io.matlab;

import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.Signals;
import dev.backprop.toolbox.Toolbox;
import java.util.List;
import java.util.Map;
import us.hebi.matlab.mat.format.Mat5;

/**
 * A script's call of a toolbox function.
 *
 * @param wanted MATLAB's {@code nargout}, and at least 1
 */
record Call(String name, List<MatValue> args, int wanted, Toolbox toolbox, Console console) {
  /** An argument, from 0; {@code []} if it was left out. */
  MatValue arg(int index) {
    String path = index == 0 && isNet(0) ? "net" : "argument " + (index + 1);
    return new MatValue(path, index < args.size() ? args.get(index).array() : Mat5.EMPTY_MATRIX);
  }

  boolean isNet(int index) {
    return index < args.size() && NetReader.isNet(args.get(index));
  }

  /** The first argument, as a net. */
  Net net() {
    return NetReader.read(arg(0));
  }

  Signals signals(int index) {
    return arg(index).signals();
  }

  /** The call up to its first name-value pair, such as {@code 'useParallel', 'yes'}. */
  Call withoutOptions() {
    return new Call(
        name, args.stream().takeWhile(arg -> !arg.isText()).toList(), wanted, toolbox, console);
  }

  /** A net as a result, with the names and user data of the first argument if that is a net. */
  Map<String, Object> result(Net net) {
    return NetWriter.write(net, arg(isNet(0) ? 0 : args.size()));
  }

  /** Data as a result: a cell array if a certain argument is one, and otherwise a matrix. */
  Object like(int index, Signals data) {
    return arg(index).isCell() ? data : data.matrix();
  }
}
