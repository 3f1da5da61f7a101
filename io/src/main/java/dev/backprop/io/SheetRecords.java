package dev.backprop.io;

import dev.backprop.data.Dates;
import dev.backprop.data.Spelling;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of a workbook's sheet, as text. A formula gives the value that was saved with it. */
final class SheetRecords implements Records {
  private final Source source;
  private final ReadOptions options;
  private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
  private final Map<String, Boolean> datePatterns = new HashMap<>();
  private final Row row = new Row();

  /** The day that the workbook counts 1 January 1970 as. */
  private final int dayOf1970;

  SheetRecords(Source source, Sheet sheet, boolean from1904, ReadOptions options)
      throws IOException {
    dayOf1970 = from1904 ? 24_107 : 25_569;
    this.source = source;
    this.options = options;
    rows = sheet.openStream().iterator();
  }

  @Override
  public Style style() {
    return Style.SHEET;
  }

  @Override
  public @Nullable Row next() {
    try {
      while (rows.hasNext()) {
        org.dhatim.fastexcel.reader.Row cells = rows.next();
        if (cells.getRowNum() > options.skip) {
          row.start(cells.getRowNum());
          for (Cell cell : cells) {
            row.add(cell == null ? "" : text(cell));
          }
          return row;
        }
      }
      return null;
    } catch (RuntimeException e) { // The library reports damage by all sorts of exception.
      throw source.unreadable(e);
    }
  }

  private String text(Cell cell) {
    Object value = cell.getValue();
    if (!(value instanceof BigDecimal number)) {
      if (value == null && cell.getFormula() != null && cell.getRawValue() == null) {
        throw source.error(
            row.line,
            "the formula in "
                + cell.getAddress()
                + " has no saved value; open and save the workbook");
      }
      return value == null ? "" : value.toString();
    }
    if (isDate(cell)) {
      // A spreadsheet's days are fractions, good to about a millisecond.
      double days = number.doubleValue();
      return days >= 0 && days < 1
          ? Dates.formatTime(Math.rint(days * Dates.DAY * 1000) / 1000)
          : Dates.format(Math.rint((days - dayOf1970) * Dates.DAY * 1000) / 1000);
    }
    String text = number.toString();
    return options.spelling.decimal() == Spelling.Decimal.COMMA ? text.replace('.', ',') : text;
  }

  private boolean isDate(Cell cell) {
    Integer id = cell.getDataFormatId();
    if (id != null && ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || id == 45 || id == 47)) {
      return true; // The built-in formats of ECMA-376, part 1, section 18.8.30.
    }
    String pattern = cell.getDataFormatString();
    return pattern != null && datePatterns.computeIfAbsent(pattern, SheetRecords::showsDate);
  }

  /** Whether a pattern has a date's letters outside its literals. [h]:mm is a duration. */
  private static boolean showsDate(String pattern) {
    String lower = pattern.toLowerCase(Locale.ROOT);
    String codes = lower.replaceAll("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].", "");
    return !lower.contains("[h") && codes.matches(".*[ydh].*");
  }
}
