package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Precision;
import dev.backprop.model.Safetensors.Tensor;
import dev.backprop.net.Block;
import dev.backprop.net.Cell;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The arrays of a model file, by name. */
record Tensors(Map<String, Tensor> byName) {
  /** The part of a flat vector of weights that one tensor holds. */
  private record Slice(String name, List<Integer> shape, int from, int to) {}

  private static List<Slice> slices(int member, Network network) {
    List<Slice> slices = new ArrayList<>();
    int lastLayer = -1;
    for (Block block : network.blocks()) {
      String name = "member" + member + ".layer" + block.layer() + ".";
      boolean second = block.layer() == lastLayer;
      lastLayer = block.layer();
      if (second && network.layers().get(lastLayer).cell() == Cell.LEAKY) {
        slices.add(new Slice(name + "leak", List.of(block.width()), block.offset(), block.end()));
        continue;
      }
      name += second ? "recurrent." : "";
      int matrix = block.weightIndex(0, 0);
      if (block.bias()) {
        slices.add(new Slice(name + "bias", List.of(block.width()), block.offset(), matrix));
      }
      slices.add(
          new Slice(name + "weight", List.of(block.fanIn(), block.width()), matrix, block.end()));
    }
    return slices;
  }

  void putWeights(int index, Member member) {
    double[] weights = member.weights();
    for (Slice slice : slices(index, member.network())) {
      double[] values = Arrays.copyOfRange(weights, slice.from, slice.to);
      byName.put(slice.name, new Tensor(member.precision(), slice.shape, values));
    }
  }

  /** A member's flat vector. Its size is believed only once the file is seen to hold it. */
  double[] weights(int member, Network network, Precision precision) {
    List<Slice> slices = slices(member, network);
    for (Slice slice : slices) {
      Tensor tensor = get(slice.name);
      require(
          tensor.shape.equals(slice.shape) && tensor.precision == precision,
          slice.name + " must be " + precision + " " + slice.shape,
          tensor.precision + " " + tensor.shape);
    }
    double[] weights = new double[network.weightCount()];
    for (Slice slice : slices) {
      System.arraycopy(get(slice.name).values, 0, weights, slice.from, slice.to - slice.from);
    }
    return weights;
  }

  void putVector(String name, double[] values) {
    byName.put(name, new Tensor(Precision.FLOAT64, List.of(values.length), values));
  }

  /** The vectors whose names are these after a prefix. */
  Map<String, double[]> vectors(String prefix, List<String> names) {
    Map<String, double[]> vectors = new LinkedHashMap<>();
    names.forEach(name -> vectors.put(name, get(prefix + name).values));
    return vectors;
  }

  private Tensor get(String name) {
    Tensor tensor = byName.get(name);
    if (tensor == null) {
      throw new BadInputException("it has no tensor " + name);
    }
    return tensor;
  }
}
