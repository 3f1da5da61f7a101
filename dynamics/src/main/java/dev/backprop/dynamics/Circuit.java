package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Vectors;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A fully recurrent net whose weights are written out by hand:
 *
 * <pre>
 * continuous:  tau dx/dt = -x + W f(x + bias) + input + S sensors
 * discrete:    x(n+1) = f(W x(n) + bias + input + S sensors)
 * </pre>
 *
 * <p>For neurons A and B, the parameters are {@code weight:A:B} (from A to B), {@code bias:A},
 * {@code input:A}, {@code tau:A}, and each sensor by its name. The outputs are each neuron's {@code
 * f(x + bias)} in continuous time, and Hopfield's energy in a discrete net with symmetric weights.
 */
public final class Circuit implements DynamicalSystem {
  /** The most neurons. */
  public static final int MAX_NEURONS = Dynamics.MAX_VARIABLES;

  // The rows of the table of numbers, which has a column for each neuron. After these come the
  // weights from each neuron and then from each sensor, and last the sensors' values.
  static final int TAU = 0;
  static final int BIAS = 1;
  static final int INPUT = 2;
  static final int START = 3;
  static final int WEIGHTS = 4;

  private final Time time;
  private final Activation activation;
  private final List<String> neurons;
  private final List<String> sensors;
  private final double[][] rows;
  private final int size;
  private final List<Variable> variables;
  private final boolean hasEnergy;

  Circuit(
      Time time,
      Activation activation,
      List<String> neurons,
      List<String> sensors,
      double[][] rows) {
    for (double tau : rows[TAU]) {
      require(tau > 0, "a time constant must be above 0", tau);
    }
    this.time = time;
    this.activation = activation;
    this.neurons = List.copyOf(neurons);
    this.sensors = List.copyOf(sensors);
    this.rows = rows;
    size = neurons.size();
    double[] range = NetworkState.range(activation);
    variables = IntStream.range(0, size).mapToObj(neuron -> variable(neuron, range)).toList();
    hasEnergy = time == Time.DISCRETE && isSymmetric();
  }

  /** Reads a text file of weights. */
  public static Circuit read(Path file) {
    return CircuitText.read(file);
  }

  /** Reads what a text file of weights holds. */
  public static Circuit parse(String text) {
    return new CircuitText("the circuit", text).toCircuit();
  }

  private double weight(int from, int to) {
    return rows[WEIGHTS + from][to];
  }

  private boolean isSymmetric() {
    return IntStream.range(0, size)
        .allMatch(i -> IntStream.range(0, i).allMatch(j -> weight(i, j) == weight(j, i)));
  }

  /** What reaches a neuron from outside the net. */
  private double drive(int neuron) {
    double drive = rows[INPUT][neuron];
    for (int sensor = 0; sensor < sensors.size(); sensor++) {
      drive += weight(size + sensor, neuron) * rows[rows.length - 1][sensor];
    }
    return drive;
  }

  /** In continuous time, the range is where the neuron's synapses can hold it, and a margin. */
  private Variable variable(int neuron, double[] range) {
    if (time == Time.DISCRETE) {
      return new Variable(neurons.get(neuron), rows[START][neuron], range[0], range[1]);
    }
    double low = drive(neuron);
    double high = low;
    for (int from = 0; from < size; from++) {
      low += Math.min(weight(from, neuron) * range[0], weight(from, neuron) * range[1]);
      high += Math.max(weight(from, neuron) * range[0], weight(from, neuron) * range[1]);
    }
    double margin = Math.max(0.5, Math.max(high - low, Math.abs(high)) / 10);
    return new Variable(neurons.get(neuron), rows[START][neuron], low - margin, high + margin);
  }

  @Override
  public Time time() {
    return time;
  }

  @Override
  public List<Variable> variables() {
    return variables;
  }

  @Override
  public List<String> outputs() {
    if (time == Time.CONTINUOUS) {
      return neurons.stream().map(neuron -> neuron + ".output").toList();
    }
    return hasEnergy ? List.of("energy") : List.of();
  }

  @Override
  public double timeScale() {
    return Arrays.stream(rows[TAU]).max().orElseThrow();
  }

  @Override
  public double shortestTimeScale() {
    return Arrays.stream(rows[TAU]).min().orElseThrow();
  }

  @Override
  public Circuit with(String parameter, double value) {
    require(Double.isFinite(value), parameter + " must be finite", value);
    String[] parts = parameter.split(":", -1);
    int row =
        switch (parts[0].strip().toLowerCase(Locale.ROOT) + "/" + parts.length) {
          case "tau/2" -> time == Time.CONTINUOUS ? TAU : -1;
          case "bias/2" -> BIAS;
          case "input/2" -> INPUT;
          case "weight/3" -> WEIGHTS + Names.index(sources(), parts[1], "neuron or sensor");
          default -> Names.find(sensors, parameter) >= 0 ? rows.length - 1 : -1;
        };
    if (row < 0) {
      throw new BadInputException(
          "there is no parameter '%s'; use the likes of weight:%s:%s, bias:%2$s, input:%2$s%s%s"
              .formatted(
                  parameter,
                  neurons.get(0),
                  neurons.get(size - 1),
                  time == Time.CONTINUOUS ? ", tau:" + neurons.get(0) : "",
                  sensors.isEmpty() ? "" : ", or a sensor: " + Names.brief(sensors)));
    }
    List<String> columns = row == rows.length - 1 ? sensors : neurons;
    double[][] changed = rows.clone();
    changed[row] = rows[row].clone();
    changed[row][Names.index(columns, parts[parts.length - 1], "neuron")] = value;
    return new Circuit(time, activation, neurons, sensors, changed);
  }

  private List<String> sources() {
    List<String> sources = new ArrayList<>(neurons);
    sources.addAll(sensors);
    return sources;
  }

  @Override
  public Rule rule() {
    Rule engine = onEngine().rule();
    // The engine's potential is x + bias, since its bias is added before the leak.
    double[] shift = time == Time.CONTINUOUS ? rows[BIAS] : new double[size];
    double[] shifted = new double[size];
    return new Rule() {
      private double[] shifted(double[] state) {
        Arrays.setAll(shifted, i -> state[i] + shift[i]);
        return shifted;
      }

      @Override
      public void apply(double[] state, double[] result) {
        engine.apply(shifted(state), result);
      }

      @Override
      public void jacobian(double[] state, double[][] result) {
        engine.jacobian(shifted(state), result);
      }

      @Override
      public void observe(double[] state, double[] outputs) {
        Arrays.setAll(
            outputs, i -> hasEnergy ? energy(state) : activation.value(state[i] + shift[i]));
      }
    };
  }

  /** E = -x'Wx / 2 - (bias + drive)'x. */
  private double energy(double[] state) {
    double energy = 0;
    for (int i = 0; i < size; i++) {
      energy -= state[i] * (Vectors.dot(rows[WEIGHTS + i], state) / 2 + rows[BIAS][i] + drive(i));
    }
    return energy;
  }

  /** The same equations as one layer of the engine. The drive goes into its bias. */
  private NetworkSystem onEngine() {
    Link[] links = {Link.layer(0).delayed(1), Link.input(0)};
    boolean leaky = time == Time.CONTINUOUS;
    Layer layer =
        leaky ? Layer.leaky(size, activation, links) : Layer.dense(size, activation, links);
    Network network = new Network(List.of(1), List.of(layer));
    Block synapses = network.blocks().get(0);
    double[] weights = new double[network.weightCount()];
    double step = shortestTimeScale() / 2;
    for (int neuron = 0; neuron < size; neuron++) {
      weights[synapses.biasIndex(neuron)] = rows[BIAS][neuron] + drive(neuron);
      System.arraycopy(rows[WEIGHTS + neuron], 0, weights, synapses.weightIndex(neuron, 0), size);
      if (leaky) { // logistic(leak) = step / tau
        weights[synapses.end() + neuron] = -Math.log(rows[TAU][neuron] / step - 1);
      }
    }
    NetworkSystem system = NetworkSystem.of(network, weights);
    return leaky ? system.continuous(step) : system;
  }
}
