package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Precision;
import dev.backprop.model.Member;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.net.Runner;
import dev.backprop.util.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A recurrent network with its inputs held, computed in float64.
 *
 * <p>The variables are its units with memory, {@code n1, n2, ...}; an LSTM's cells, {@code c1,
 * ...}; and older values in delay lines, such as {@code n1[-1]}. The parameters are its inputs by
 * name, and its weights as {@code weight:1, weight:2, ...} in the order of the flat vector. The
 * outputs at a state are those of the step that leaves it.
 */
public final class NetworkSystem implements DynamicalSystem {
  private final Network network;
  private final double[] weights;
  private final Ports ports;
  private final List<Variable> variables;

  /** The time that one step stands for, or 0 in discrete time. */
  private final double step;

  private NetworkSystem(
      Network network, double[] weights, Ports ports, List<Variable> variables, double step) {
    this.network = network;
    this.weights = weights;
    this.ports = ports;
    this.variables = variables;
    this.step = step;
  }

  /** In discrete time, with inputs {@code u1, u2, ...} at 0 and outputs {@code y1, y2, ...}. */
  public static NetworkSystem of(Network network, double[] weights) {
    return of(network, weights, Ports.plain(network.inputs(), network.outputs()));
  }

  /**
   * One network of a model, such as {@code model.members().get(0)}. Its inputs and outputs have the
   * user's names and units. A number is held at its usual value in training, and a category at its
   * first level; the parameter of a category is the index of a level, from 0.
   */
  public static NetworkSystem of(Member member) {
    return of(member.network(), member.weights(), Ports.of(member.encoding(), member.decoding()));
  }

  private static NetworkSystem of(Network network, double[] weights, Ports ports) {
    require(
        weights.length == network.weightCount(),
        "there must be " + network.weightCount() + " weights",
        weights.length);
    return new NetworkSystem(network, weights.clone(), ports, NetworkState.variables(network), 0);
  }

  /**
   * The differential equation of which a network of leaky layers takes Euler steps.
   *
   * @param step the time that one of those steps stands for
   */
  public NetworkSystem continuous(double step) {
    require(step > 0 && Double.isFinite(step), "the time of a step must be above 0", step);
    List<Layer> layers = network.layers();
    int firstLeaky = layers.stream().map(Layer::cell).toList().indexOf(Cell.LEAKY);
    boolean onlyPotentials = firstLeaky >= 0 && timeConstants().count() == variables.size();
    for (Layer layer : layers) {
      for (Link link : layer.cell() == Cell.LEAKY ? layer.links() : List.<Link>of()) {
        onlyPotentials &= link.fromInput() || link.delay() == 1 || link.source() < firstLeaky;
      }
    }
    if (!onlyPotentials) {
      throw new BadInputException(
          "this network has no form in continuous time: all its memory must be in leaky layers,"
              + " which see each other with a delay of 1");
    }
    return new NetworkSystem(network, weights, ports, variables, step);
  }

  /** Each leaky unit's time constant, in steps. */
  private DoubleStream timeConstants() {
    return IntStream.range(0, network.layers().size())
        .filter(layer -> network.layers().get(layer).cell() == Cell.LEAKY)
        .mapToObj(layer -> network.blocks(layer).get(1))
        .flatMapToDouble((Block leaks) -> Arrays.stream(weights, leaks.offset(), leaks.end()))
        .map(leak -> 1 / Activation.LOGISTIC.value(leak));
  }

  @Override
  public Time time() {
    return step == 0 ? Time.DISCRETE : Time.CONTINUOUS;
  }

  @Override
  public List<Variable> variables() {
    return variables;
  }

  @Override
  public List<String> outputs() {
    return ports.outputs();
  }

  @Override
  public double timeScale() {
    return step == 0 ? 1 : step * timeConstants().max().orElseThrow();
  }

  @Override
  public double shortestTimeScale() {
    return step == 0 ? 1 : step * timeConstants().min().orElseThrow();
  }

  @Override
  public NetworkSystem with(String parameter, double value) {
    require(Double.isFinite(value), parameter + " must be finite", value);
    int input = Names.find(ports.inputs(), parameter);
    if (input >= 0) {
      return new NetworkSystem(network, weights, ports.holding(input, value), variables, step);
    }
    String number = parameter.strip().replaceFirst("(?i)^weight:", "");
    int index =
        number.matches("[0-9]{1,9}") && !number.equals(parameter.strip())
            ? Integer.parseInt(number) - 1
            : -1;
    if (index < 0 || index >= weights.length) {
      throw new BadInputException(
          "there is no parameter '%s'; use weight:1 to weight:%d%s"
              .formatted(
                  parameter,
                  weights.length,
                  ports.inputs().isEmpty() ? "" : ", or an input: " + Names.brief(ports.inputs())));
    }
    double[] changed = weights.clone();
    changed[index] = value;
    return new NetworkSystem(network, changed, ports, variables, step);
  }

  /** The flat vector of weights, with the changes that {@link #with} has made. */
  public double[] weights() {
    return weights.clone();
  }

  @Override
  public Rule rule() {
    if (variables.isEmpty()) {
      throw new BadInputException(
          "this network has no memory, so it has no dynamics of its own; use a recurrent one");
    }
    Runner runner = new Runner(network, Precision.FLOAT64);
    runner.setWeights(weights);
    double[] inputs = ports.encoded();
    double[] outputs = new double[network.outputs()];
    return new Rule() {
      // A leaky step is s + step f(s), so the step less its start gives f exactly.
      @Override
      public void apply(double[] state, double[] result) {
        runner.writeState(state);
        runner.step(inputs, outputs);
        runner.readState(result);
        for (int i = 0; step > 0 && i < state.length; i++) {
          result[i] = (result[i] - state[i]) / step;
        }
      }

      @Override
      public void jacobian(double[] state, double[][] result) {
        runner.writeState(state);
        runner.stateJacobian(inputs, result);
        for (int i = 0; step > 0 && i < state.length; i++) {
          result[i][i] -= 1;
          for (int j = 0; j < state.length; j++) {
            result[i][j] /= step;
          }
        }
      }

      @Override
      public void observe(double[] state, double[] observed) {
        runner.writeState(state);
        runner.step(inputs, outputs);
        System.arraycopy(ports.decode().apply(outputs), 0, observed, 0, observed.length);
      }
    };
  }
}
