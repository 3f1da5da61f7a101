package dev.backprop.spark;

import dev.backprop.data.Column;
import dev.backprop.data.Kind;
import dev.backprop.data.Table;
import dev.backprop.util.BadInputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Reads a partition as a series of tables, so that one machine's rules for missing values, labels
 * and scaling are the cluster's too. A table's columns are the inputs, the targets and the weight.
 *
 * @param vector the name of the column of vectors, which follows the fields in a row
 * @param slots the names of a vector's numbers; empty if there is no such column
 * @param fields the named inputs, the targets and the weight
 */
record Layout(String vector, List<String> slots, List<Field> fields, int targets, boolean weighted)
    implements Serializable {
  static final int MOST_SLOTS = 100_000;

  /** About the numbers in a table. */
  private static final int TABLE_NUMBERS = 1 << 20;

  /** A text costs many times a number's memory. */
  private static final int MOST_TABLE_ROWS = 1 << 15;

  /** A column whose cells are doubles or else text, and which is read as a kind. */
  record Field(String name, Kind kind, boolean numbers) implements Serializable {}

  /** The columns of a table. */
  int columns() {
    return slots.size() + fields.size();
  }

  /** How many of them are inputs. */
  int inputs() {
    return columns() - targets - (weighted ? 1 : 0);
  }

  /**
   * What a job makes of each table of a partition, lazily.
   *
   * @param width the numbers that the job holds for each row
   */
  <T> Stream<T> read(Iterator<Row> rows, int width, Function<Table, T> job) {
    int size = Math.max(16, Math.min(MOST_TABLE_ROWS, TABLE_NUMBERS / Math.max(width, columns())));
    return Stream.iterate(1L, first -> rows.hasNext(), first -> first + size)
        .map(
            first -> {
              try {
                return job.apply(table(rows, size));
              } catch (BadInputException e) {
                throw new BadInputException(
                    "partition %s, counting from its row %s: %s"
                        .formatted(TaskContext.getPartitionId(), first, e.getMessage()));
              }
            });
  }

  private Table table(Iterator<Row> rows, int size) {
    double[][] slotValues = new double[slots.size()][size];
    double[][] numbers = new double[fields.size()][];
    @Nullable String[][] texts = new String[fields.size()][];
    for (int f = 0; f < numbers.length; f++) {
      numbers[f] = new double[fields.get(f).numbers ? size : 0];
      texts[f] = new String[fields.get(f).numbers ? 0 : size];
    }
    int count = 0;
    for (; count < size && rows.hasNext(); count++) {
      Row row = rows.next();
      for (int f = 0; f < numbers.length; f++) {
        Object value = row.get(f);
        if (numbers[f].length > 0) {
          numbers[f][count] = value == null ? Double.NaN : (Double) value;
        } else {
          texts[f][count] = Objects.toString(value, null);
        }
      }
      if (slotValues.length > 0) {
        spread((Vector) row.get(numbers.length), slotValues, count);
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int s = 0; s < slotValues.length; s++) {
      columns.add(Column.numbers(slots.get(s), first(slotValues[s], count)));
    }
    for (int f = 0; f < numbers.length; f++) {
      Field field = fields.get(f);
      Column column;
      if (!field.numbers) {
        column = Column.categories(field.name, Arrays.copyOf(texts[f], count));
      } else if (field.kind == Kind.DATE) {
        column = Column.dates(field.name, first(numbers[f], count));
      } else {
        column = Column.numbers(field.name, first(numbers[f], count));
      }
      columns.add(column.as(field.kind));
    }
    return Table.of(columns);
  }

  private void spread(@Nullable Vector values, double[][] columns, int row) {
    double[] numbers = values == null ? null : Frames.numbers(values, columns.length, vector);
    for (int s = 0; s < columns.length; s++) {
      columns[s][row] = numbers == null ? Double.NaN : numbers[s];
    }
  }

  private static double[] first(double[] values, int count) {
    return count == values.length ? values : Arrays.copyOf(values, count);
  }
}
