package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An input or the output of a net: the range of its data, and the processing that lies between that
 * data and the layers.
 *
 * @param range the least and the greatest value of each row; it has no rows until it is configured
 * @param steps the processing functions in order, with their settings
 * @param processedRange the range after the last step
 */
public record Port(Matrix range, List<Fcn> steps, Matrix processedRange) {
  public Port {
    require(range.columns() == 2, "a range must have two columns", range.shape());
    require(processedRange.columns() == 2, "a range must have two columns", processedRange.shape());
    steps = List.copyOf(steps);
  }

  /** A port that will take its size from the data. */
  public static Port unconfigured(String... processFcns) {
    Matrix none = Matrix.zeros(0, 2);
    return new Port(none, Arrays.stream(processFcns).map(Fcn::named).toList(), none);
  }

  /** The range of rows whose values are not known. */
  public static Matrix unbounded(int rows) {
    return Matrix.of(
        rows, 2, (row, end) -> end == 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
  }

  /** The rows of the user's data. */
  public int size() {
    return range.rows();
  }

  /** The rows that the layers see. */
  public int processedSize() {
    return processedRange.rows();
  }

  /** This port with its range and settings taken from data. A range will do as data. */
  public Port fittedTo(Matrix data) {
    List<Fcn> fitted = new ArrayList<>();
    Matrix processed = data;
    for (Fcn step : steps) {
      Fcn settings = Processing.fit(step, processed);
      fitted.add(settings);
      processed = Processing.apply(settings, processed);
    }
    return new Port(data.minmax(), fitted, processed.minmax());
  }

  /** This port with other processing, fitted to its range. */
  Port withSteps(List<Fcn> others) {
    return new Port(range, others, processedRange).fittedTo(range);
  }

  /** The user's data as the layers see it. */
  public Matrix apply(Matrix data) {
    Matrix processed = data;
    for (Fcn step : steps) {
      processed = Processing.apply(step, processed);
    }
    return processed;
  }

  /** A layer's values in the user's units. */
  public Matrix reverse(Matrix processed) {
    return map().reverse(processed);
  }

  /** All the steps as one. */
  RowMap map() {
    RowMap map = RowMap.identity(size());
    for (Fcn step : steps) {
      map = map.then(Processing.map(step, map.lines().size()));
    }
    return map;
  }
}
