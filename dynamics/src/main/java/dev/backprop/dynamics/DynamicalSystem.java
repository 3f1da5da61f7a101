package dev.backprop.dynamics;

import static dev.backprop.util.Checks.require;

import java.util.ArrayList;
import java.util.List;

/**
 * An immutable description of a state and the rule that moves it. {@link Equations}, {@link
 * Circuit} and {@link NetworkSystem} make one, and {@link Examples} holds some.
 */
public interface DynamicalSystem {
  Time time();

  List<Variable> variables();

  /** A fresh evaluator of the rule, for one thread. */
  Rule rule();

  /** The same system with another value of one parameter: a weight, an input, a constant. */
  DynamicalSystem with(String parameter, double value);

  /** The names of quantities that follow from the state, and are recorded beside it. */
  default List<String> outputs() {
    return List.of();
  }

  /** How long the system takes to change much: its longest time constant, or one step. */
  default double timeScale() {
    return 1;
  }

  /** The shortest time constant, where it is known. No fixed step is allowed to outrun it. */
  default double shortestTimeScale() {
    return timeScale();
  }

  /** The length of a run that shows what the system does. */
  default double duration() {
    return time() == Time.DISCRETE ? 100 : 50 * timeScale();
  }

  /** The names of the variables. */
  default List<String> names() {
    return variables().stream().map(Variable::name).toList();
  }

  /** The state at time 0. */
  default double[] start() {
    return variables().stream().mapToDouble(Variable::start).toArray();
  }

  /** The same system, started from another state. */
  default DynamicalSystem startingAt(double... state) {
    List<Variable> variables = new ArrayList<>(variables());
    require(
        state.length == variables.size(),
        "the start must have " + variables.size() + " numbers, for " + Names.brief(names()),
        state.length + " numbers");
    for (int i = 0; i < state.length; i++) {
      Variable old = variables.get(i);
      variables.set(i, new Variable(old.name(), state[i], old.low(), old.high()));
    }
    return new Reframed(this, variables);
  }

  /** The same system, with another start for one variable. */
  default DynamicalSystem startingAt(String variable, double value) {
    double[] state = start();
    state[Names.index(names(), variable, "variable")] = value;
    return startingAt(state);
  }

  /** The same system, with another range of interest for one variable. */
  default DynamicalSystem within(String variable, double low, double high) {
    List<Variable> variables = new ArrayList<>(variables());
    int index = Names.index(names(), variable, "variable");
    Variable old = variables.get(index);
    variables.set(index, new Variable(old.name(), old.start(), low, high));
    return new Reframed(this, variables);
  }
}
