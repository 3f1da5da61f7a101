package dev.backprop.io.matlab;

import dev.backprop.io.MatFiles;
import dev.backprop.toolbox.Net;
import dev.backprop.util.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Opaque;
import us.hebi.matlab.mat.types.Struct;

/** The {@code network} objects in a {@code .mat} file, also those inside its structs and cells. */
public final class MatNets {
  private static final int MAX_DEPTH = 8;

  private final Path file;
  private final Map<String, MatValue> nets = new LinkedHashMap<>();

  private MatNets(Path file) {
    this.file = file;
  }

  /** Finds the networks in a file, and refuses a file that has none. */
  public static MatNets read(Path file) {
    MatNets found = new MatNets(file);
    List<String> variables = new ArrayList<>();
    for (MatFile.Entry entry : MatFiles.read(file).getEntries()) {
      String kind =
          entry.getValue() instanceof Opaque object ? " (" + object.getClassName() + ")" : "";
      variables.add(entry.getName() + kind);
      found.search(new MatValue(entry.getName(), entry.getValue()), 0);
    }
    if (found.nets.isEmpty()) {
      throw new BadInputException(
          "%s holds no network object of the shallow toolbox; its variables are %s"
              .formatted(file, new TreeSet<>(variables).stream().limit(20).toList()));
    }
    return found;
  }

  private void search(MatValue value, int depth) {
    // The network class in matlab/ keeps MATLAB's fields in one of its own.
    MatValue fields =
        value.has("props") ? new MatValue(value.path(), value.field("props").array()) : value;
    if (fields.count() == 1 && NetReader.isNet(fields)) {
      nets.put(value.path(), fields);
    } else if (depth < MAX_DEPTH && value.isCell()) {
      value.list().forEach(element -> search(element, depth + 1));
    } else if (depth < MAX_DEPTH && value.array() instanceof Struct struct) {
      for (String field : value.fields()) {
        for (int i = 0; i < value.count(); i++) {
          String element = value.count() == 1 ? "" : "(" + (i + 1) + ")";
          search(
              new MatValue(value.path() + element + "." + field, struct.get(field, i)), depth + 1);
        }
      }
    }
  }

  /** Where each network lies, such as {@code net} or {@code results.Network}. */
  public List<String> names() {
    return List.copyOf(nets.keySet());
  }

  /** The only network, or of several the one named {@code net}. */
  public String defaultName() {
    if (nets.size() > 1 && !nets.containsKey("net")) {
      throw new BadInputException(
          file + " holds several networks; choose one of " + names() + " with --variable");
    }
    return nets.size() == 1 ? names().get(0) : "net";
  }

  /** A network as it was saved. */
  public Net net(String name) {
    return read(name, net -> net);
  }

  /** A network with the weights that it had before its training: MATLAB's {@code revert}. */
  public Net reverted(String name) {
    return read(name, net -> net.field("revert"));
  }

  private Net read(String name, UnaryOperator<MatValue> weights) {
    MatValue net = nets.get(name);
    if (net == null) {
      throw new BadInputException(file + " holds no network '" + name + "'; it has " + names());
    }
    try {
      return new NetReader(net, weights.apply(net)).readWhole();
    } catch (BadInputException e) {
      throw new BadInputException(file + ": " + e.getMessage(), e);
    }
  }
}
