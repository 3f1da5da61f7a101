package dev.backprop.dynamics.agents;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Activation;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The plan of a net of tanh neurons: sensory ones, interneurons, and a motor neuron for each
 * output.
 *
 * @param sensory the neurons that see the inputs; if there are none, every neuron does
 * @param biases whether the neurons have biases. Without, mirrored inputs get mirrored outputs.
 */
public record Brain(Wiring wiring, int sensory, int inter, boolean biases) {
  /** The most neurons of one kind. */
  public static final int MAX_NEURONS = 1000;

  /** The smallest net for a world that is sensed whole: motor neurons alone, with no biases. */
  public static final Brain REACTIVE = new Brain(Wiring.FEEDFORWARD, 0, 0, false);

  /** The smallest net with memory: motor neurons alone, which see each other and themselves. */
  public static final Brain RECURRENT = new Brain(Wiring.RECURRENT, 0, 0, false);

  /** How the neurons are joined. */
  public enum Wiring {
    /** Each kind of neuron sees the kinds before it, so nothing is remembered. */
    FEEDFORWARD,
    /** Every neuron projects to every neuron, itself included, in discrete time. */
    RECURRENT,
    /** The same in continuous time: each neuron is a leaky integrator with its time constant. */
    CONTINUOUS
  }

  public Brain {
    String rule = " must number from 0 to " + MAX_NEURONS;
    require(sensory >= 0 && sensory <= MAX_NEURONS, "the sensory neurons" + rule, sensory);
    require(inter >= 0 && inter <= MAX_NEURONS, "the interneurons" + rule, inter);
  }

  /** A continuous-time recurrent net, with biases. */
  public static Brain continuous(int sensory, int inter) {
    return new Brain(Wiring.CONTINUOUS, sensory, inter, true);
  }

  /** The network, with a layer for each kind of neuron. Any trainer can train it. */
  public Network network(int inputs, int motors) {
    int[] sizes = IntStream.of(sensory, inter, motors).filter(size -> size > 0).toArray();
    Cell cell = wiring == Wiring.CONTINUOUS ? Cell.LEAKY : Cell.DENSE;
    int delay = wiring == Wiring.FEEDFORWARD ? 0 : 1;
    List<Layer> layers = new ArrayList<>();
    for (int size : sizes) {
      List<Link> links = new ArrayList<>();
      if (layers.isEmpty() || sensory == 0) {
        links.add(Link.input(0));
      }
      for (int source = 0; source < (delay == 0 ? layers.size() : sizes.length); source++) {
        links.add(Link.layer(source).delayed(delay));
      }
      layers.add(new Layer(cell, size, Activation.TANH, biases, links));
    }
    return new Network(List.of(inputs), layers);
  }
}
