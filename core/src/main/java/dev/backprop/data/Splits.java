package dev.backprop.data;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Rng;
import dev.backprop.util.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Divides rows, at random or by time, into those that train and those held out. Rows are numbers in
 * the table, so a split's part can be split again.
 */
public final class Splits {
  private final int[] rows;
  private final int @Nullable [] strata;
  private final int @Nullable [] groups;

  /** Whether the groups are moments, numbered in order of time. */
  private final boolean inTime;

  /** Two sets of rows, each in the order in which they were given. */
  public static final class Split {
    private final int[] train;
    private final int[] heldOut;

    private Split(int[] train, int[] heldOut) {
      this.train = train;
      this.heldOut = heldOut;
    }

    public int[] train() {
      return train.clone();
    }

    public int[] heldOut() {
      return heldOut.clone();
    }
  }

  private Splits(int[] rows, int @Nullable [] strata, int @Nullable [] groups, boolean inTime) {
    this.rows = rows;
    this.strata = strata;
    this.groups = groups;
    this.inTime = inTime;
  }

  /** The rows from 0 up to {@code count}. */
  public static int[] all(int count) {
    int[] rows = new int[count];
    for (int row = 0; row < count; row++) {
      rows[row] = row;
    }
    return rows;
  }

  public static Splits of(int[] rows) {
    return new Splits(rows.clone(), null, null, false);
  }

  /** The same strata and groups, for other rows of the table. */
  public Splits within(int[] otherRows) {
    return new Splits(otherRows.clone(), strata, groups, inTime);
  }

  /** Gives every part its share of each of the column's distinct values. */
  public Splits stratifiedBy(Column classes) {
    return new Splits(rows, codes(classes, true), groups, inTime);
  }

  /** Keeps the rows that share a value together. A row without one is a group of its own. */
  public Splits groupedBy(Column group) {
    return new Splits(rows, strata, codes(group, false), false);
  }

  /**
   * Holds out only rows that are later than all those that train, by a column of dates or numbers.
   * It replaces any groups, and strata then play no part. A row without a value comes last.
   */
  public Splits inOrderOf(Column time) {
    double[] moments = time.toNumbers();
    double[] sorted = moments.clone();
    Arrays.sort(sorted);
    int[] ranks = new int[moments.length];
    Arrays.setAll(ranks, row -> Arrays.binarySearch(sorted, moments[row]));
    return new Splits(rows, strata, ranks, true);
  }

  /** Numbers a column's distinct values from 0, in the order in which they first occur. */
  static int[] codes(Column column, boolean missingAreAlike) {
    Map<Double, Integer> seen = new HashMap<>();
    int[] codes = new int[column.size()];
    int next = 0;
    for (int row = 0; row < codes.length; row++) {
      double value = column.cells.get(row) + 0.0; // Adding zero makes -0 and 0 one value.
      Integer code = Double.isNaN(value) && !missingAreAlike ? null : seen.putIfAbsent(value, next);
      codes[row] = code == null ? next++ : code;
    }
    return codes;
  }

  /**
   * Holds out about this share of the rows. At least one row or group trains and, if the share is
   * above 0 and there is another, at least one is held out.
   */
  public Split holdOut(double share, long seed) {
    require(share >= 0 && share < 1, "the share held out must be from 0 to below 1", share);
    return part(share == 0 ? new int[rows.length] : deal(new double[] {1 - share, share}, seed), 1);
  }

  /** Holds out the last rows, as data in order of time needs. */
  public Split holdOutLast(double share) {
    require(share >= 0 && share < 1, "the share held out must be from 0 to below 1", share);
    int train = Math.min(rows.length, Math.max(1, (int) (rows.length * (1 - share) + 1e-9)));
    return new Split(Arrays.copyOf(rows, train), Arrays.copyOfRange(rows, train, rows.length));
  }

  /**
   * Splits that hold out each row exactly once. In order of time, they hold out each row of the
   * later half once, the earliest first, and each trains on all that came before.
   */
  public List<Split> folds(int count, long seed) {
    int units = unitCount();
    if (count < 2 || count > units) {
      throw new BadInputException(
          "the number of folds must be from 2 to the number of %s, %s, but was %s"
              .formatted(
                  inTime ? "later moments" : groups == null ? "rows" : "groups", units, count));
    }
    int first = inTime ? 1 : 0;
    double[] shares = new double[first + count];
    Arrays.fill(shares, (inTime ? 0.5 : 1.0) / count);
    Arrays.fill(shares, 0, first, 0.5);
    int[] parts = deal(shares, seed);
    List<Split> folds = new ArrayList<>();
    for (int fold = 0; fold < count; fold++) {
      folds.add(part(parts, first + fold));
    }
    return folds;
  }

  /** The most folds that there can be: the rows, the groups, or the moments after the first. */
  public int unitCount() {
    return groups == null ? rows.length : Units.of(rows, groups).count() - (inTime ? 1 : 0);
  }

  /** The positions in {@code rows} of each group's members, group after group. */
  private static final class Units {
    int[] members = {};
    int[] starts = {};

    static Units of(int[] rows, int @Nullable [] groups) {
      Units units = new Units();
      if (groups == null) {
        units.members = all(rows.length);
        units.starts = all(rows.length + 1);
        return units;
      }
      long[] keys = new long[rows.length];
      for (int i = 0; i < rows.length; i++) {
        keys[i] = (long) groups[rows[i]] << 32 | i;
      }
      Arrays.sort(keys);
      units.members = new int[rows.length];
      int[] starts = new int[rows.length + 1];
      int count = 0;
      for (int i = 0; i < keys.length; i++) {
        units.members[i] = (int) keys[i];
        if (i == 0 || keys[i] >>> 32 != keys[i - 1] >>> 32) {
          starts[count++] = i;
        }
      }
      starts[count] = rows.length;
      units.starts = Arrays.copyOf(starts, count + 1);
      return units;
    }

    int count() {
      return starts.length - 1;
    }

    int size(int unit) {
      return starts[unit + 1] - starts[unit];
    }
  }

  /**
   * The part of each row. Units come in random order, stratum after stratum, and each goes to the
   * part that is furthest below its share. A group's stratum is the rarest among its rows.
   */
  private int[] deal(double[] shares, long seed) {
    Units units = Units.of(rows, groups);
    if (inTime) {
      return cut(units, shares);
    }
    int[] order = all(units.count());
    new Rng(seed).shuffle(order);
    int[] stratumOf = strataOf(units);
    long[] keys = new long[order.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = (long) stratumOf[order[i]] << 32 | i;
    }
    Arrays.sort(keys);
    int[] parts = new int[rows.length];
    int[] sizes = new int[shares.length];
    int dealt = 0;
    int empty = shares.length;
    for (int i = 0; i < keys.length; i++) {
      int unit = order[(int) keys[i]];
      dealt += units.size(unit);
      boolean onlyEmpty = keys.length - i <= empty;
      int best = -1;
      for (int part = 0; part < shares.length; part++) {
        if ((!onlyEmpty || sizes[part] == 0)
            && (best < 0
                || dealt * shares[part] - sizes[part] > dealt * shares[best] - sizes[best])) {
          best = part;
        }
      }
      boolean opensStratum = i == 0 || keys[i] >>> 32 != keys[i - 1] >>> 32;
      if (opensStratum && shares[0] != shares[1] && (!onlyEmpty || sizes[0] == 0)) {
        best = 0; // However rare a class is, training sees it.
      }
      empty -= sizes[best] == 0 ? 1 : 0;
      sizes[best] += units.size(unit);
      for (int at = units.starts[unit]; at < units.starts[unit + 1]; at++) {
        parts[units.members[at]] = best;
      }
    }
    return parts;
  }

  /** The part of each row, when each part takes the next units in order, and at least one. */
  private int[] cut(Units units, double[] shares) {
    int[] parts = new int[rows.length];
    int part = 0;
    double end = shares[0] * rows.length;
    for (int unit = 0; unit < units.count(); unit++) {
      int later = shares.length - 1 - part;
      boolean full = units.starts[unit] + units.size(unit) / 2.0 > end;
      if (unit > 0 && later > 0 && (full || units.count() - unit <= later)) {
        end += shares[++part] * rows.length;
      }
      for (int at = units.starts[unit]; at < units.starts[unit + 1]; at++) {
        parts[units.members[at]] = part;
      }
    }
    return parts;
  }

  private int[] strataOf(Units units) {
    int[] stratumOf = new int[units.count()];
    if (strata == null) {
      return stratumOf;
    }
    int[] sizes = new int[strata.length];
    for (int row : rows) {
      sizes[strata[row]]++;
    }
    for (int unit = 0; unit < stratumOf.length; unit++) {
      stratumOf[unit] = strata[rows[units.members[units.starts[unit]]]];
      for (int at = units.starts[unit]; at < units.starts[unit + 1]; at++) {
        int stratum = strata[rows[units.members[at]]];
        stratumOf[unit] = sizes[stratum] < sizes[stratumOf[unit]] ? stratum : stratumOf[unit];
      }
    }
    return stratumOf;
  }

  private Split part(int[] parts, int heldOutPart) {
    int[] train = new int[rows.length];
    int[] heldOut = new int[rows.length];
    int trained = 0;
    int held = 0;
    for (int i = 0; i < rows.length; i++) {
      if (parts[i] == heldOutPart) {
        heldOut[held++] = rows[i];
      } else if (!inTime || parts[i] < heldOutPart) {
        train[trained++] = rows[i];
      }
    }
    return new Split(Arrays.copyOf(train, trained), Arrays.copyOf(heldOut, held));
  }
}
