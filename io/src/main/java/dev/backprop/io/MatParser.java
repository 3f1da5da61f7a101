package dev.backprop.io;

import dev.backprop.data.Kind;
import dev.backprop.data.Spelling;
import dev.backprop.data.Table;
import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import dev.backprop.util.Naming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.ObjectStruct;
import us.hebi.matlab.mat.types.Struct;

/**
 * Reads the variables of a level-5 .mat file as columns. The number of cases is the length that
 * most variables share, so cases may be rows or, as in the neural network toolbox, columns.
 */
final class MatParser implements Parser {
  private final Map<String, Array> variables = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();
  private final Source source;
  private final Columns columns;
  private final int cases;
  private int done;

  static Parser open(Source source, ReadOptions options) {
    MatFile file = MatFiles.read(source, false);
    try {
      return new MatParser(source, file, options);
    } catch (RuntimeException e) { // The library finds some damage only when an array is used.
      throw source.unreadable(e);
    }
  }

  private MatParser(Source source, MatFile file, ReadOptions options) {
    this.source = source;
    Set<String> left = new LinkedHashSet<>();
    for (MatFile.Entry entry : file.getEntries()) {
      collect(entry.getName(), entry.getValue(), left);
    }
    if (!options.variables.isEmpty()) {
      keepOnly(options.variables);
      left.clear();
    }
    if (variables.isEmpty()) {
      throw new BadInputException(
          source.name
              + " holds no numeric or text arrays; save a table with writetable, or bring a"
              + " network in with the import command");
    }
    cases = commonestLength();
    List<String> names = new ArrayList<>();
    for (String name : List.copyOf(variables.keySet())) {
      int width = width(variables.getOrDefault(name, Mat5.EMPTY_MATRIX));
      if (width == 0) {
        Checks.require(
            options.variables.isEmpty(), "each of --variables must have " + cases + " cases", name);
        left.add(name.split("\\.", 2)[0]);
        variables.remove(name);
      }
      Columns.requireWidth(source, (double) names.size() + width);
      names.addAll(width == 1 ? List.of(name) : Naming.numbered(name, width));
    }
    if (!left.isEmpty()) {
      notes.add(
          "left out the variables of %s that do not have %s cases (%s); choose with --variables"
              .formatted(source.name, cases, String.join(", ", left)));
    }
    Checks.requireMemory(
        (double) Double.BYTES * cases * names.size(), source.name, "choose with --variables");
    Spelling spelling = options.spelling.withDecimal(Spelling.Decimal.POINT);
    columns = new Columns(source, names, new Kind[names.size()], options, spelling);
  }

  private void collect(String name, Array array, Set<String> left) {
    if (array instanceof Struct struct
        && !(array instanceof ObjectStruct)
        && array.getNumElements() == 1) {
      for (String field : struct.getFieldNames()) {
        collect(name + "." + field, struct.get(field), left);
      }
    } else if (array.getNumDimensions() == 2 && array.getNumElements() > 0 && isPlain(array)) {
      variables.put(name, array);
    } else if (!name.contains(".")) {
      left.add(name);
    }
  }

  private static boolean isPlain(Array array) {
    if (array instanceof Cell cell) {
      for (int i = 0; i < cell.getNumElements(); i++) {
        Array element = cell.get(i);
        boolean scalar = element instanceof Matrix && element.getNumElements() <= 1;
        if (!scalar && !(element instanceof Char && element.getNumRows() <= 1)) {
          return false;
        }
      }
      return true;
    }
    return array instanceof Char || (array instanceof Matrix matrix && !matrix.isComplex());
  }

  private void keepOnly(List<String> wanted) {
    Map<String, Array> all = new LinkedHashMap<>(variables);
    variables.clear();
    for (String name : wanted) {
      int before = variables.size();
      all.forEach(
          (key, array) -> {
            if (key.equals(name) || key.startsWith(name + ".")) {
              variables.put(key, array);
            }
          });
      if (variables.size() == before) {
        throw new BadInputException(
            "%s has no array %s; its arrays are %s"
                .formatted(source.name, Words.quote(name), String.join(", ", all.keySet())));
      }
    }
  }

  /** The length along which the most numbers lie side by side; of two such, the one more share. */
  private int commonestLength() {
    Map<Integer, double[]> scores = new LinkedHashMap<>();
    for (Array array : variables.values()) {
      int longer = Math.max(array.getNumRows(), array.getNumCols());
      for (int length : new int[] {array.getNumRows(), array.getNumCols()}) {
        if (length > 1 || longer == 1) {
          double[] score = scores.computeIfAbsent(length, key -> new double[2]);
          score[0] += array instanceof Char ? 0 : array.getNumElements();
          score[1] += array instanceof Char && length != array.getNumRows() ? 0 : 1;
        }
      }
    }
    int best = 1;
    double[] bestScore = {-1, -1, -1};
    for (Map.Entry<Integer, double[]> entry : scores.entrySet()) {
      double[] score = {entry.getValue()[0], entry.getValue()[1], entry.getKey()};
      if (Arrays.compare(score, bestScore) > 0) {
        best = entry.getKey();
        bestScore = score;
      }
    }
    return best;
  }

  /** How many columns an array makes; 0 if it has another number of cases. */
  private int width(Array array) {
    if (array.getNumRows() == cases) {
      return array instanceof Char ? 1 : array.getNumCols();
    }
    return array.getNumCols() == cases && !(array instanceof Char) ? array.getNumRows() : 0;
  }

  @Override
  public Table read(long cells) {
    try {
      for (boolean room = true; room && done < cases; room = columns.endRow(cells)) {
        addCase(done++);
      }
    } catch (RuntimeException e) {
      throw source.unreadable(e);
    }
    Table table = columns.finish(true, List.of(), notes);
    notes.clear();
    return table;
  }

  private void addCase(int index) {
    int column = 0;
    for (Array array : variables.values()) {
      boolean upright = array.getNumRows() == cases;
      for (int i = 0, width = width(array); i < width; i++) {
        int row = upright ? index : i;
        int col = upright ? i : index;
        if (array instanceof Cell cell) {
          add(column++, cell.get(row, col), 0, 0, index);
        } else {
          add(column++, array, row, col, index);
        }
      }
    }
  }

  private void add(int column, Array array, int row, int col, int index) {
    if (array.getNumElements() == 0) {
      columns.builders[column].add(Double.NaN);
    } else if (array instanceof Char text) {
      columns.builders[column].add(text.getRow(row).trim(), index + 1L);
    } else {
      columns.builders[column].add(((Matrix) array).getDouble(row, col));
    }
  }
}
