package dev.backprop.io.export;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An ONNX file as it is being built. The numbers are those of the fields in onnx.proto. */
final class OnnxGraph {
  static final int FLOAT = 1;
  static final int INT64 = 7;
  static final int STRING = 8;
  static final int DOUBLE = 11;

  private static final int IR_VERSION = 7;
  private static final int OPSET = 14;

  /** The element type of every number that is not an index. */
  final int real;

  private final List<byte[]> nodes = new ArrayList<>();
  private final List<byte[]> constants = new ArrayList<>();
  private final List<byte[]> inputs = new ArrayList<>();
  private final List<byte[]> outputs = new ArrayList<>();
  private final Map<Object, String> known = new HashMap<>();
  private final Identifiers names = new Identifiers();

  OnnxGraph(boolean float32) {
    real = float32 ? FLOAT : DOUBLE;
  }

  /** Declares a matrix with a row for each case. */
  String input(String name, int width) {
    inputs.add(valueInfo(names.unique(name), real, width));
    return name;
  }

  /** Declares a matrix with a row for each case or, with no width, a vector. */
  void output(String name, String value, int type, int... width) {
    outputs.add(valueInfo(node(name, "Identity", List.of(value), Map.of()), type, width));
  }

  private static byte[] valueInfo(String name, int type, int... width) {
    Message shape = new Message().add(1, new Message().add(2, "cases"));
    Arrays.stream(width).forEach(size -> shape.add(1, new Message().add(1, size)));
    Message tensor = new Message().add(1, type).add(2, shape);
    return new Message().add(1, name).add(2, new Message().add(1, tensor)).bytes();
  }

  /** Adds a node, and returns the name of its first result. Its attributes are integers. */
  String node(String wanted, String op, List<String> arguments, Map<String, Integer> attributes) {
    String name = names.unique(wanted);
    Message node = new Message().addTexts(1, arguments);
    node.add(2, name).add(3, name).add(4, op);
    if (op.equals("TopK")) {
      node.add(2, names.unique(name + "_at"));
    }
    for (String key : attributes.keySet().stream().sorted().toList()) {
      node.add(5, new Message().add(1, key).add(3, attributes.getOrDefault(key, 0)).add(20, 2));
    }
    nodes.add(node.bytes());
    return name;
  }

  String scalar(double value) {
    return known.computeIfAbsent(
        value, key -> reals(Data.text(value, false), new double[] {value}));
  }

  String vector(Data data) {
    return known.computeIfAbsent(
        data,
        key ->
            data.type == Data.Type.INDEX
                ? indices(data.name, Arrays.stream(data.values).mapToLong(i -> (long) i).toArray())
                : reals(data.name, data.values, data.size()));
  }

  /** A short vector of indices or sizes. */
  String longs(long... values) {
    return known.computeIfAbsent(Arrays.toString(values), key -> indices(key.toString(), values));
  }

  private String indices(String name, long[] values) {
    byte[] bytes = new byte[values.length * Long.BYTES];
    ByteBuffer raw = littleEndian(bytes);
    raw.asLongBuffer().put(values);
    return tensor(name, INT64, new Message().add(9, bytes), values.length);
  }

  String reals(String name, double[] values, int... shape) {
    byte[] bytes = new byte[values.length * (real == FLOAT ? Float.BYTES : Double.BYTES)];
    ByteBuffer raw = littleEndian(bytes);
    for (double value : values) {
      if (real == FLOAT) {
        raw.putFloat((float) value);
      } else {
        raw.putDouble(value);
      }
    }
    return tensor(name, real, new Message().add(9, bytes), shape);
  }

  String texts(String name, List<String> texts) {
    Message data = new Message().addTexts(6, texts);
    return tensor(name, STRING, data, texts.size());
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private String tensor(String wanted, int type, Message data, int... shape) {
    String name = names.unique(wanted);
    Arrays.stream(shape).forEach(size -> data.add(1, size));
    constants.add(data.add(2, type).add(8, name).bytes());
    return name;
  }

  /** The whole file. */
  byte[] model(String name, String documentation, Map<String, String> metadata) {
    Message graph = new Message().addAll(1, nodes).add(2, name).addAll(5, constants);
    graph.addAll(11, inputs).addAll(12, outputs);
    Message model = new Message().add(1, IR_VERSION).add(2, "Backprop").add(6, documentation);
    model.add(7, graph).add(8, new Message().add(1, "").add(2, OPSET));
    metadata.forEach((key, value) -> model.add(14, new Message().add(1, key).add(2, value)));
    return model.bytes();
  }
}
