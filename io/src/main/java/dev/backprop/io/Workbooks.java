package dev.backprop.io;

import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Opens an .xlsx workbook and chooses its sheet. */
final class Workbooks {
  /** Sheets are compared by the values in this many of their first rows. */
  private static final int ROWS_COMPARED = 1000;

  /** Parsed XML takes a few times its size. */
  private static final int BYTES_PER_XML_BYTE = 4;

  /** What stands before a cell's address, such as AB12. */
  private static final String CELL = "<c r=\"";

  private static final int LONGEST_COLUMN_NAME = 3;

  private Workbooks() {}

  static Parser parser(Source source, ReadOptions options) throws IOException {
    try {
      byte[] bytes = source.readAll();
      inspect(bytes, source);
      // It holds only memory, so it needs no closing.
      ReadableWorkbook workbook =
          new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, true));
      List<Sheet> sheets = workbook.getSheets().toList();
      Sheet sheet =
          options.sheet == null
              ? fullest(sheets, source, options)
              : named(sheets, options.sheet, source);
      GridParser parser =
          GridParser.open(
              source, new SheetRecords(source, sheet, workbook.isDate1904(), options), options);
      for (Sheet other : options.sheet == null ? sheets : List.<Sheet>of()) {
        if (other.getIndex() != sheet.getIndex() && values(other, source, options) > 0) {
          parser.note(
              "read the sheet %s of %s; choose another, such as %s, with --sheet"
                  .formatted(
                      Words.quote(sheet.getName()), source.name, Words.quote(other.getName())));
          break;
        }
      }
      return parser;
    } catch (RuntimeException e) { // The library reports damage by all sorts of exception.
      throw source.unreadable(e);
    }
  }

  /** Refuses other archives, and parts that are held in memory but unpack to more than fits. */
  private static void inspect(byte[] bytes, Source source) throws IOException {
    boolean hasWorkbook = false;
    double held = 0;
    try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        String name = entry.getName();
        hasWorkbook |= name.startsWith("xl/") && name.endsWith(".xml");
        if (!(name.endsWith(".xml") || name.endsWith(".rels"))) {
          continue;
        }
        try (InputStream part = zip.getInputStream(entry)) {
          if (name.contains("worksheets/")) {
            requireShortAddresses(part, source);
            continue;
          }
          for (int size = 1; size > 0; held += size) {
            size = part.readNBytes(1 << 20).length;
            Checks.requireMemory(
                BYTES_PER_XML_BYTE * held, "unpacking " + source.name, "save it as CSV");
          }
        }
      }
    }
    if (!hasWorkbook) {
      throw new BadInputException(
          source.name + " is a zip archive but no .xlsx workbook; unpack it, or save it as CSV");
    }
  }

  /** The library makes room for every column up to a cell's, however far off that claims to be. */
  private static void requireShortAddresses(InputStream sheet, Source source) throws IOException {
    byte[] buffer = new byte[1 << 16];
    int matched = 0;
    for (int count = sheet.read(buffer); count > 0; count = sheet.read(buffer)) {
      for (int i = 0; i < count; i++) {
        byte next = buffer[i];
        boolean goesOn = matched < CELL.length() ? next == CELL.charAt(matched) : next > '9';
        matched = goesOn ? matched + 1 : 0;
        if (matched > CELL.length() + LONGEST_COLUMN_NAME) {
          throw new BadInputException(source.name + " is damaged: a cell lies past column XFD");
        }
      }
    }
  }

  private static Sheet fullest(List<Sheet> sheets, Source source, ReadOptions options)
      throws IOException {
    Sheet best = sheets.get(0);
    long most = 0;
    for (Sheet sheet : sheets.size() > 1 ? sheets : List.<Sheet>of()) {
      long values = values(sheet, source, options);
      if (values > most) {
        best = sheet;
        most = values;
      }
    }
    return best;
  }

  private static long values(Sheet sheet, Source source, ReadOptions options) throws IOException {
    if (sheet.getVisibility() != SheetVisibility.VISIBLE) {
      return 0;
    }
    Records records = new SheetRecords(source, sheet, false, options);
    long values = 0;
    for (Row row = records.next(); row != null && row.line <= ROWS_COMPARED; row = records.next()) {
      values += Layout.filled(row);
    }
    return values;
  }

  private static Sheet named(List<Sheet> sheets, String choice, Source source) {
    for (Sheet sheet : sheets) {
      if (sheet.getName().equalsIgnoreCase(choice)) {
        return sheet;
      }
    }
    int number = choice.matches("[0-9]{1,6}") ? Integer.parseInt(choice) : 0;
    if (number < 1 || number > sheets.size()) {
      List<String> names = sheets.stream().map(sheet -> Words.quote(sheet.getName())).toList();
      throw new BadInputException(
          "%s has no sheet %s; its sheets are %s"
              .formatted(source.name, Words.quote(choice), String.join(", ", names)));
    }
    return sheets.get(number - 1);
  }
}
