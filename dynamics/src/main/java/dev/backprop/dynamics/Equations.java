package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A system whose rule is a function in Java.
 *
 * <pre>{@code
 * Equations.discrete((x, p, next) -> next[0] = p[0] * x[0] * (1 - x[0]), new Variable("x", 0.2, 0, 1))
 *     .parameter("r", 3.2)
 * }</pre>
 */
public final class Equations implements DynamicalSystem {
  /** The right-hand side. Several threads may call it at once. */
  @FunctionalInterface
  public interface Formula {
    /** Writes every element of {@code result}. The parameters come in the order declared. */
    void apply(double[] state, double[] parameters, double[] result);
  }

  private final Time time;
  private final Formula formula;
  private final List<Variable> variables;
  private final List<String> parameters;
  private final double[] values;
  private final double timeScale;

  private Equations(
      Time time,
      Formula formula,
      List<Variable> variables,
      List<String> parameters,
      double[] values,
      double timeScale) {
    require(!variables.isEmpty(), "a system must have a variable", "given none");
    for (int i = 0; i < values.length; i++) {
      require(Double.isFinite(values[i]), parameters.get(i) + " must be finite", values[i]);
    }
    this.time = time;
    this.formula = formula;
    this.variables = variables;
    this.parameters = parameters;
    this.values = values;
    this.timeScale = timeScale;
  }

  /** {@code x(n+1) = formula(x(n))}. */
  public static Equations discrete(Formula formula, Variable... variables) {
    return new Equations(Time.DISCRETE, formula, List.of(variables), List.of(), new double[0], 1);
  }

  /** {@code dx/dt = formula(x)}. */
  public static Equations continuous(Formula formula, Variable... variables) {
    return new Equations(Time.CONTINUOUS, formula, List.of(variables), List.of(), new double[0], 1);
  }

  /** Declares the next parameter. */
  public Equations parameter(String name, double value) {
    require(!parameters.contains(name), "a parameter must have a name of its own", name);
    List<String> names = new ArrayList<>(parameters);
    names.add(name);
    double[] longer = Arrays.copyOf(values, values.length + 1);
    longer[values.length] = value;
    return new Equations(time, formula, variables, names, longer, timeScale);
  }

  /** Declares the {@link #timeScale()} of a system in continuous time. It is 1 otherwise. */
  public Equations timeScale(double scale) {
    require(time == Time.CONTINUOUS, "a system with a time scale must be continuous", "discrete");
    require(scale > 0 && Double.isFinite(scale), "the time scale must be above 0", scale);
    return new Equations(time, formula, variables, parameters, values, scale);
  }

  @Override
  public double timeScale() {
    return timeScale;
  }

  @Override
  public Equations with(String parameter, double value) {
    double[] changed = values.clone();
    changed[Names.index(parameters, parameter, "parameter")] = value;
    return new Equations(time, formula, variables, parameters, changed, timeScale);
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
  public Rule rule() {
    double[] own = values.clone();
    return new Rule() {
      @Override
      public void apply(double[] state, double[] result) {
        formula.apply(state, own, result);
      }

      @Override
      public void jacobian(double[] state, double[][] result) {
        Rule.differences(this, i -> variables.get(i).width(), state, result);
      }
    };
  }
}
