package dev.backprop.data;

import dev.backprop.util.Naming;

/** What a column holds. */
public enum Kind {
  NUMBER,
  /** True or false, yes or no. As a number it is 1 or 0. */
  BOOLEAN,
  /** A date, perhaps with a time. As a number it is the seconds since 1970 began, in UTC. */
  DATE,
  /** A time of day. As a number it is the seconds since midnight. */
  TIME,
  /** Any other text. */
  CATEGORY,
  /** Bases and IUPAC ambiguity codes. */
  DNA;

  /** The kind of this name, in any letter case. */
  public static Kind named(String name) {
    return Naming.choice("a column's kind", name, values());
  }

  /** Whether {@link Column#number} can be asked of such a column. */
  public boolean isNumeric() {
    return this != CATEGORY && this != DNA;
  }

  @Override
  public String toString() {
    return Naming.word(this);
  }
}
