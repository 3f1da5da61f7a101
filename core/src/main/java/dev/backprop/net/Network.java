package dev.backprop.net;

import static dev.backprop.util.Checks.require;

import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An immutable description of a network: groups of inputs, and layers with the links that feed
 * them. The last layer is the output. A row of inputs holds the groups side by side.
 *
 * <p>The weights are kept apart, as one flat vector of {@link #blocks}. For dense layers that is
 * the order of MATLAB's {@code getwb}.
 */
public final class Network {
  /** The most weights in a network. */
  public static final long MAX_WEIGHTS = 1_000_000_000;

  private final List<Integer> inputGroups;
  private final List<Layer> layers;
  private final List<Block> blocks = new ArrayList<>();
  private final int inputs;

  /** Any wiring. A link from the layer itself or from a later one must have a delay. */
  public Network(List<Integer> inputGroups, List<Layer> layers) {
    require(!layers.isEmpty(), "a network must have a layer", "given none");
    long inputs = 0;
    for (int size : inputGroups) {
      require(size > 0, "a group must have at least one input", size);
      inputs += size;
    }
    require(inputs <= MAX_WEIGHTS, "a network must have at most a billion inputs", inputs);
    this.inputs = (int) inputs;
    this.inputGroups = List.copyOf(inputGroups);
    this.layers = List.copyOf(layers);
    for (int index = 0; index < layers.size(); index++) {
      checkLinks(index);
      addBlocks(index);
    }
  }

  /** A chain of layers. {@code sizes} runs from the inputs to the outputs. */
  public static Network feedforward(Activation hidden, Activation output, int... sizes) {
    return feedforward(repeat(hidden, output, sizes.length - 1), sizes);
  }

  /** A chain of layers, each with its own activation. */
  public static Network feedforward(List<Activation> activations, int... sizes) {
    return layered(activations, sizes, false);
  }

  /** Layers that each see the inputs and every layer before them. */
  public static Network cascade(Activation hidden, Activation output, int... sizes) {
    return cascade(repeat(hidden, output, sizes.length - 1), sizes);
  }

  /** A cascade whose layers each have their own activation. */
  public static Network cascade(List<Activation> activations, int... sizes) {
    return layered(activations, sizes, true);
  }

  private static List<Activation> repeat(Activation hidden, Activation output, int layers) {
    List<Activation> activations =
        new ArrayList<>(Collections.nCopies(Math.max(0, layers - 1), hidden));
    activations.add(output);
    return activations;
  }

  private static Network layered(List<Activation> activations, int[] sizes, boolean cascade) {
    require(
        sizes.length == activations.size() + 1,
        "there must be a size for the inputs and for each of " + activations.size() + " layers",
        sizes.length + " sizes");
    List<Layer> layers = new ArrayList<>();
    List<Link> links = new ArrayList<>(List.of(Link.input(0)));
    for (int index = 0; index < activations.size(); index++) {
      layers.add(new Layer(Cell.DENSE, sizes[index + 1], activations.get(index), true, links));
      if (!cascade) {
        links.clear();
      }
      links.add(Link.layer(index));
    }
    return new Network(List.of(sizes[0]), layers);
  }

  private void checkLinks(int index) {
    for (Link link : layers.get(index).links()) {
      int sources = link.fromInput() ? inputGroups.size() : layers.size();
      require(link.source() < sources, "a link's source must be below " + sources, link.source());
      require(
          link.fromInput() || link.source() < index || link.delay() > 0,
          "the link from layer " + link.source() + " back to layer " + index + " must be delayed",
          "not");
    }
  }

  private void addBlocks(int index) {
    Layer layer = layers.get(index);
    Link own = Link.layer(index).delayed(1);
    List<Link> links = new ArrayList<>(layer.links());
    if (layer.cell() == Cell.LSTM) {
      links.add(own);
    }
    addBlock(index, links, layer.bias());
    if (layer.cell() == Cell.GRU) {
      addBlock(index, List.of(own), layer.bias());
    } else if (layer.cell() == Cell.LEAKY) {
      addBlock(index, List.of(), true);
    }
  }

  private void addBlock(int index, List<Link> links, boolean bias) {
    int width = layers.get(index).size() * layers.get(index).cell().gates();
    long fanIn = links.stream().mapToLong(this::size).sum();
    double end = weightCount() + (fanIn + (bias ? 1.0 : 0)) * width;
    if (end > MAX_WEIGHTS) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the network is too large: it has at least %,.0f weights, and the limit is %,d;"
                  + " use smaller layers",
              end,
              MAX_WEIGHTS));
    }
    blocks.add(new Block(index, List.copyOf(links), bias, weightCount(), (int) fanIn, width));
  }

  /** The size of each group of inputs. */
  public List<Integer> inputGroups() {
    return inputGroups;
  }

  public List<Layer> layers() {
    return layers;
  }

  /** The matrices of weights, in the order of the flat vector. */
  public List<Block> blocks() {
    return Collections.unmodifiableList(blocks);
  }

  /** The matrices of one layer; {@link Cell} says what they hold. */
  public List<Block> blocks(int layer) {
    return blocks.stream().filter(block -> block.layer() == layer).toList();
  }

  /** The width of a row of inputs. */
  public int inputs() {
    return inputs;
  }

  /** Where a group starts in a row of inputs. */
  public int firstInput(int group) {
    int first = 0;
    for (int before = 0; before < group; before++) {
      first += inputGroups.get(before);
    }
    return first;
  }

  public int outputs() {
    return outputLayer().size();
  }

  public Layer outputLayer() {
    return layers.get(layers.size() - 1);
  }

  public int weightCount() {
    return blocks.isEmpty() ? 0 : blocks.get(blocks.size() - 1).end();
  }

  /** The number of values that a link carries. */
  public int size(Link link) {
    return link.fromInput() ? inputGroups.get(link.source()) : layers.get(link.source()).size();
  }

  /** How many steps back the network looks: its longest delay, and 0 for a static network. */
  public int memory() {
    int longest = 0;
    for (Layer layer : layers) {
      longest = Math.max(longest, layer.cell() == Cell.DENSE ? 0 : 1);
      for (Link link : layer.links()) {
        longest = Math.max(longest, link.delay());
      }
    }
    return longest;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Network network
        && inputGroups.equals(network.inputGroups)
        && layers.equals(network.layers);
  }

  @Override
  public int hashCode() {
    return Objects.hash(inputGroups, layers);
  }

  /** The sizes, such as {@code 8-10-1}. */
  @Override
  public String toString() {
    return layers.stream()
        .map(layer -> "-" + layer.size())
        .collect(Collectors.joining("", Integer.toString(inputs), ""));
  }
}
