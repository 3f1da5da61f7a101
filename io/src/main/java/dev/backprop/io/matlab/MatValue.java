package dev.backprop.io.matlab;

import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Signals;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/**
 * A MATLAB value that knows where it lies, so that an error can name it. A field or a cell that is
 * absent reads as {@code []}.
 */
record MatValue(String path, Array array) {
  boolean isEmpty() {
    return count() == 0;
  }

  int count() {
    return array.getNumElements();
  }

  int rows() {
    return array.getNumRows();
  }

  int columns() {
    return array.getNumCols();
  }

  boolean isCell() {
    return array instanceof Cell;
  }

  boolean isText() {
    return array instanceof Char;
  }

  boolean isNumeric() {
    return array instanceof us.hebi.matlab.mat.types.Matrix;
  }

  boolean isStruct() {
    return array instanceof Struct && !isEmpty();
  }

  List<String> fields() {
    return isStruct() ? ((Struct) array).getFieldNames() : List.of();
  }

  boolean has(String field) {
    return fields().contains(field);
  }

  MatValue field(String name) {
    return new MatValue(
        path + "." + name, has(name) ? ((Struct) array).get(name, 0) : Mat5.EMPTY_MATRIX);
  }

  /** An element of a cell array, counted from 0 down its columns. */
  MatValue cell(int index) {
    return new MatValue(
        path + "{" + (index + 1) + "}",
        array instanceof Cell cell && index < count() ? cell.get(index) : Mat5.EMPTY_MATRIX);
  }

  MatValue cell(int row, int column) {
    boolean inside = row < rows() && column < columns();
    return new MatValue(
        path + "{" + (row + 1) + "," + (column + 1) + "}",
        array instanceof Cell cell && inside ? cell.get(row, column) : Mat5.EMPTY_MATRIX);
  }

  /** The elements of a cell array; any other value, unless it is empty, is a list of one. */
  List<MatValue> list() {
    if (isCell()) {
      return IntStream.range(0, count()).mapToObj(this::cell).toList();
    }
    return isEmpty() ? List.of() : List.of(this);
  }

  String text() {
    if (array instanceof Char text) {
      return text.asCharSequence().toString();
    }
    throw mustBe("text");
  }

  String text(String ifEmpty) {
    return isEmpty() ? ifEmpty : text();
  }

  List<String> texts() {
    return list().stream().map(MatValue::text).toList();
  }

  Matrix matrix() {
    if (!(array instanceof us.hebi.matlab.mat.types.Matrix numbers)) {
      if (isEmpty()) {
        return Matrix.EMPTY;
      }
      throw mustBe("numbers");
    }
    if (numbers.isComplex() || numbers.getNumDimensions() > 2) {
      throw mustBe("a real matrix");
    }
    int rows = rows();
    return numbers instanceof Sparse
        ? Matrix.of(rows, columns(), numbers::getDouble)
        : Matrix.of(rows, columns(), (row, column) -> numbers.getDouble(column * rows + row));
  }

  double number() {
    if (!isNumeric() || count() != 1) {
      throw mustBe("one number");
    }
    return matrix().get(0);
  }

  double number(double ifEmpty) {
    return isEmpty() ? ifEmpty : number();
  }

  int integer(int ifEmpty) {
    return whole(number(ifEmpty));
  }

  List<Integer> integers(List<Integer> ifEmpty) {
    Matrix values = matrix();
    return isEmpty()
        ? ifEmpty
        : IntStream.range(0, values.count()).mapToObj(i -> whole(values.get(i))).toList();
  }

  private int whole(double value) {
    if (value != (int) value) {
      throw mustBe("whole, not " + value);
    }
    return (int) value;
  }

  /** A matrix as static data, or a cell array as signals by time steps. */
  Signals signals() {
    if (isEmpty()) {
      return isCell() && columns() > 0 ? Signals.blank(columns()) : Signals.NONE;
    }
    if (!isCell()) {
      return Signals.of(matrix());
    }
    int cases = list().stream().mapToInt(MatValue::columns).max().orElse(0);
    List<Matrix> signals = new ArrayList<>();
    for (int signal = 0; signal < rows(); signal++) {
      Matrix[] steps = new Matrix[columns()];
      for (int step = 0; step < steps.length; step++) {
        steps[step] = cell(signal, step).matrix();
        int rows = steps[0].rows();
        if (steps[step].rows() != rows || (rows > 0 && steps[step].columns() != cases)) {
          throw cell(signal, step).mustBe(rows + "x" + cases + " like the other steps");
        }
      }
      signals.add(
          Matrix.of(
              steps[0].rows(),
              steps.length * cases,
              (row, column) -> steps[column / cases].get(row, column % cases)));
    }
    return new Signals(signals, columns(), cases);
  }

  BadInputException mustBe(String what) {
    return new BadInputException(path + " must be " + what);
  }
}
