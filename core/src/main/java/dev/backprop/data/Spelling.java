package dev.backprop.data;

import java.util.Set;

/**
 * How a file writes its values, where the values alone may not tell.
 *
 * @param missing further words or numbers that mean a missing value, such as {@code -200}
 */
public record Spelling(Decimal decimal, DateOrder dateOrder, Set<String> missing) {
  /** Everything is worked out from the values. */
  public static final Spelling AUTO = new Spelling(Decimal.AUTO, DateOrder.AUTO, Set.of());

  /** The decimal mark. It decides whether {@code 1,234} is more than a thousand. */
  public enum Decimal {
    AUTO,
    POINT,
    COMMA
  }

  /** The order of a date's parts. It decides whether {@code 01/02/03} is in January. */
  public enum DateOrder {
    AUTO,
    DMY,
    MDY,
    YMD
  }

  public Spelling {
    missing = Set.copyOf(missing);
  }

  public Spelling withDecimal(Decimal mark) {
    return new Spelling(mark, dateOrder, missing);
  }

  public Spelling withDateOrder(DateOrder order) {
    return new Spelling(decimal, order, missing);
  }

  public Spelling withMissing(Set<String> words) {
    return new Spelling(decimal, dateOrder, words);
  }
}
