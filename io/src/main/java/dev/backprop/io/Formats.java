package dev.backprop.io;

import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.nio.charset.Charset;

/** Finds a source's format from its first bytes, and starts the parser of that format. */
final class Formats {
  private Formats() {}

  static Parser parser(Source source, ReadOptions options) throws IOException {
    source.unpack();
    if (source.peek(1).length == 0) {
      throw new BadInputException(source.name + " is empty");
    }
    TableFormat format = options.format == TableFormat.AUTO ? binary(source) : options.format;
    // Each parser is named through a factory that returns Parser, so only the one in use is loaded.
    if (format == TableFormat.XLSX) {
      return Workbooks.parser(source, options);
    }
    if (format == TableFormat.MAT) {
      return MatParser.open(source, options);
    }
    if (format == TableFormat.IDX) {
      return IdxParser.open(source, options);
    }
    Charset encoding = source.encoding(options.encoding);
    Head head = new Head(source, encoding, options.skip);
    if (format == TableFormat.AUTO) {
      format = options.separator == null ? text(source, head) : TableFormat.CSV;
    }
    if (format == TableFormat.ARFF) {
      return ArffParser.open(new Lines(source, encoding), options);
    }
    if (format == TableFormat.LIBSVM) {
      return LibsvmParser.open(new Lines(source, encoding), options);
    }
    if (format == TableFormat.FANN) {
      return FannParser.open(new Lines(source, encoding), options);
    }
    if (format == TableFormat.FASTA) {
      return FastaParser.open(new FastaReader(source, encoding), source, options);
    }
    Dialect dialect = Dialect.of(head, options);
    Records records =
        dialect.separator == ReadOptions.SPACES
            ? SpacedRecords.open(new Lines(source, encoding), dialect.skip)
            : DelimitedRecords.open(source, encoding, dialect);
    return GridParser.open(source, records, options);
  }

  private static TableFormat binary(Source source) throws IOException {
    if (source.startsWith("PK\3\4")) {
      return TableFormat.XLSX;
    }
    if (source.startsWith("MATLAB 5.0 MAT") || source.startsWith("MATLAB 7.3 MAT")) {
      return TableFormat.MAT;
    }
    if (source.startsWith("\0\0")) {
      return TableFormat.IDX;
    }
    if (source.startsWith("\u00d0\u00cf\u0011\u00e0")) {
      throw new BadInputException(
          source.name
              + " is an old .xls or a password-protected workbook; save it as .xlsx or CSV");
    }
    return TableFormat.AUTO;
  }

  private static TableFormat text(Source source, Head head) {
    String first = head.lines.isEmpty() ? "" : head.lines.get(0).strip();
    if (first.regionMatches(true, 0, "@relation", 0, 9)) {
      return TableFormat.ARFF;
    }
    if (head.binary) {
      throw new BadInputException(
          source.name
              + " is neither text nor xlsx, IDX or a level-5 .mat file; save it as CSV, or if it"
              + " is text, name its encoding, as in --encoding utf-16le");
    }
    if (first.startsWith("{") || first.equals("[") || first.startsWith("[{")) {
      throw new BadInputException(source.name + " looks like JSON, not a table; save it as CSV");
    }
    if (first.startsWith("<!") || first.startsWith("<?") || first.startsWith("<html")) {
      throw new BadInputException(
          source.name + " looks like a web page or XML, not a table; download the raw file");
    }
    if (isFasta(first, head)) {
      return TableFormat.FASTA;
    }
    if (head.lines.isEmpty()) {
      return TableFormat.CSV;
    }
    if (head.lines.get(head.lines.size() / 2).indexOf(':') > 0 || first.indexOf(':') > 0) {
      return LibsvmParser.fits(head) ? TableFormat.LIBSVM : TableFormat.CSV;
    }
    boolean digitFirst = !first.isEmpty() && Character.isDigit(first.charAt(0));
    return digitFirst && FannParser.fits(head) ? TableFormat.FANN : TableFormat.CSV;
  }

  private static boolean isFasta(String first, Head head) {
    return first.startsWith(">") && head.lines.size() > 1 && head.lines.get(1).indexOf(',') < 0;
  }
}
