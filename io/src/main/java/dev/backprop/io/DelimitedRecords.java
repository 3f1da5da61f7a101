package dev.backprop.io;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Rows of text with a separator and quotes, as FastCSV parses them. */
final class DelimitedRecords extends CsvCallbackHandler<Row> implements Records {
  private static final String QUOTES =
      "a quoted cell is not closed where it should be; close it, and write a quote within it as \"\"";

  private final Source source;
  private final Dialect dialect;
  private final Row row = new Row();
  private final Ending text;
  private final Iterator<Row> rows;

  /** The line of the latest row whose last cell is quoted, or 0 if the latest row's is not. */
  private long endsQuoted;

  static Records open(Source source, Charset encoding, Dialect dialect) throws IOException {
    Reader text = source.text(encoding);
    if (dialect.skip > 0) {
      BufferedReader lines = new BufferedReader(text);
      int skipped = 0;
      while (skipped < dialect.skip && lines.readLine() != null) {
        skipped++;
      }
      text = lines;
    }
    return new DelimitedRecords(source, text, dialect);
  }

  private DelimitedRecords(Source source, Reader reader, Dialect dialect) {
    this.source = source;
    this.dialect = dialect;
    text = new Ending(reader);
    rows =
        CsvReader.builder()
            .fieldSeparator(dialect.separator)
            .trimWhitespacesAroundQuotes(dialect.padsQuotes)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .build(this, text)
            .iterator();
  }

  @Override
  public Style style() {
    return dialect.separator == ',' ? Style.COMMAS : Style.DELIMITED;
  }

  @Override
  public @Nullable Row next() {
    try {
      if (rows.hasNext()) {
        return rows.next();
      }
    } catch (CsvParseException e) {
      boolean ours = e.getCause() != null && !(e.getCause() instanceof CsvParseException);
      throw ours ? source.unreadable(e) : source.error(row.line, QUOTES);
    }
    // The parser lets an open quote swallow the rest of the file.
    if (endsQuoted > 0 && text.last != '"') {
      throw source.error(endsQuoted, QUOTES);
    }
    return null;
  }

  @Override
  protected void beginRecord(long line) {
    row.start(line + dialect.skip);
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    row.add(buffer, offset, length);
    endsQuoted = quoted ? row.line : 0;
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {}

  @Override
  protected void setEmpty() {}

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return row.size();
  }

  @Override
  protected Row buildRecord() {
    return row;
  }

  /** Remembers the last character that is not a space. */
  private static final class Ending extends FilterReader {
    char last;

    Ending(Reader in) {
      super(in);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      for (int at = offset + count - 1; at >= offset; at--) {
        if (buffer[at] > ' ') {
          last = buffer[at];
          break;
        }
      }
      return count;
    }
  }
}
