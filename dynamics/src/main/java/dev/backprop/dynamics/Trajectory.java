package dev.backprop.dynamics;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A recorded run: at each of its times, the system's variables and then its outputs. Immutable. */
public final class Trajectory {
  private final Time kind;
  private final List<String> variables;
  private final List<String> columns;
  private final double[] times;
  private final double[][] rows;
  private final boolean ended;
  private final double step;

  Trajectory(DynamicalSystem system, double[] times, double[][] rows, boolean ended, double step) {
    this.kind = system.time();
    this.variables = system.names();
    this.columns = columnsOf(system);
    this.times = times;
    this.rows = rows;
    this.ended = ended;
    this.step = step;
  }

  static List<String> columnsOf(DynamicalSystem system) {
    return Stream.concat(system.names().stream(), system.outputs().stream()).toList();
  }

  /** A state followed by its outputs. */
  static double[] rowOf(Rule rule, double[] state, int outputs) {
    double[] observed = new double[outputs];
    rule.observe(state, observed);
    double[] row = Arrays.copyOf(state, state.length + outputs);
    System.arraycopy(observed, 0, row, state.length, outputs);
    return row;
  }

  /** Whether the times count steps. */
  public Time time() {
    return kind;
  }

  /** The names of the variables, which are the first columns. */
  public List<String> variables() {
    return variables;
  }

  /** The names of the variables and then of the outputs. */
  public List<String> columns() {
    return columns;
  }

  /** The number of rows, the start included. */
  public int size() {
    return times.length;
  }

  public double time(int row) {
    return times[row];
  }

  public double[] times() {
    return times.clone();
  }

  /** Every column at one time. */
  public double[] row(int row) {
    return rows[row].clone();
  }

  /** The variables at one time. */
  public double[] state(int row) {
    return Arrays.copyOf(rows[row], variables.size());
  }

  public double[] lastState() {
    return state(size() - 1);
  }

  /** One variable or output at every time. */
  public double[] column(String name) {
    int index = Names.index(columns, name, "variable or output");
    return Arrays.stream(rows).mapToDouble(row -> row[index]).toArray();
  }

  /** Whether the system itself ended the run, as an agent does that arrives or fails. */
  public boolean ended() {
    return ended;
  }

  /** The fixed step that was used in continuous time, after any shortening; otherwise NaN. */
  public double step() {
    return step;
  }
}
