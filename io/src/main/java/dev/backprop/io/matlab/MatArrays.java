package dev.backprop.io.matlab;

import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Signals;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Struct;

/** Makes MATLAB values of Java ones. */
final class MatArrays {
  private MatArrays() {}

  /** A map becomes a struct, a list a row of cells, and signals a cell array. */
  static Array of(Object value) {
    if (value instanceof Array array) {
      return array;
    } else if (value instanceof MatValue kept) {
      return kept.array();
    } else if (value instanceof Number number) {
      return Mat5.newScalar(number.doubleValue());
    } else if (value instanceof Boolean truth) {
      return Mat5.newLogicalScalar(truth);
    } else if (value instanceof String text) {
      return text.isEmpty() ? Mat5.newChar(0, 0) : Mat5.newString(text);
    } else if (value instanceof Matrix matrix) {
      var numbers = Mat5.newMatrix(matrix.rows(), matrix.columns());
      for (int i = 0; i < matrix.count(); i++) {
        numbers.setDouble(i, matrix.get(i));
      }
      return numbers;
    } else if (value instanceof Signals signals) {
      return cells(signals.count(), signals.steps(), signals::get);
    } else if (value instanceof List<?> list) {
      return cells(1, list.size(), (row, column) -> list.get(column));
    }
    Struct struct = Mat5.newStruct();
    ((Map<?, ?>) value).forEach((name, field) -> struct.set(name.toString(), of(field)));
    return struct;
  }

  static Cell cells(int rows, int columns, BiFunction<Integer, Integer, Object> element) {
    Cell cells = Mat5.newCell(rows, columns);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        cells.set(row, column, of(element.apply(row, column)));
      }
    }
    return cells;
  }

  /** Indices from 0, as a row of positions from 1. */
  static Matrix positions(int[] indices) {
    return Matrix.row(Arrays.stream(indices).mapToDouble(index -> index + 1).toArray());
  }
}
