package dev.backprop.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backprop.data.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sinks;

/** A small file of each format, and ways to read one and to see the result. */
final class Samples {
  static final String ARFF =
      """
      % A comment
      @RELATION 'the weather'
      @attribute 'wind speed' REAL
      @attribute seen date "dd/MM/yyyy"
      @attribute note string
      @ATTRIBUTE play{0, 'it\\'s, fine',"2"}

      @data
      1.5,01/02/2024,'a b','it\\'s, fine' % Why not
      ?, ?, c, 2
      {1 03/02/2024, 2 d}
      """;
  static final String LIBSVM = "+1 1:0.5 3:-2 # A comment\n-1\n-1 2:1e2 \n";
  static final String FANN = "2 2 1\n0 1 \n1 \n0.5 -1\n0\n";
  static final String FASTA = ">one the first\nACGT\r\nacgn\n\n>two\nTTTTRTTU";

  private Samples() {}

  /** Reads bytes with options given as name, value, name, value. */
  static Table read(byte[] bytes, String... settings) {
    ReadOptions options = ReadOptions.DEFAULTS;
    for (int i = 0; i < settings.length; i += 2) {
      options = options.with(settings[i], settings[i + 1]);
    }
    return Tables.read(new ByteArrayInputStream(bytes), "file", options);
  }

  static Table read(String text, String... settings) {
    return read(text.getBytes(UTF_8), settings);
  }

  /** The table as CSV with a bar for each line end, then the first letter of each kind. */
  static String show(Table table) {
    StringWriter text = new StringWriter();
    new CsvWriter(text).table(table).flush();
    return text.toString().replace('\n', '|') + kinds(table);
  }

  /** Number, boolean, date, time, category or (for DNA) sequence; a question mark if in doubt. */
  static String kinds(Table table) {
    return table.columns().stream()
        .map(
            c ->
                c.doubt().isPresent()
                    ? "?"
                    : switch (c.kind()) {
                      case DNA -> "S";
                      default -> c.kind().name().substring(0, 1);
                    })
        .collect(Collectors.joining());
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  /** Three images of one row of two pixels. */
  static byte[] idx() {
    return ByteBuffer.allocate(22)
        .putInt(0x803)
        .putInt(3)
        .putInt(1)
        .putInt(2)
        .put(new byte[] {0, -1, 2, 3, 4, 5})
        .array();
  }

  /** A sheet of notes, then a table that has a title and does not start in the first column. */
  static byte[] xlsx() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
      Worksheet notes = workbook.newWorksheet("Notes");
      notes.value(0, 0, "topic");
      notes.value(1, 0, "pumps");
      Worksheet sheet = workbook.newWorksheet("Data");
      sheet.value(0, 1, "Pump trials");
      String[] names = {"when", "flow", "ok", "site"};
      for (int i = 0; i < names.length; i++) {
        sheet.value(2, i + 1, names[i]);
      }
      for (int row = 0; row < 2; row++) {
        sheet.value(row + 3, 1, LocalDateTime.of(2024, 2, 1 + row, 8 * row, 20 * row));
        sheet.style(row + 3, 1).format("dd/mm/yyyy hh:mm").set();
        sheet.value(row + 3, 2, 1.234 + row);
        sheet.style(row + 3, 2).format("0.0 \"days\";[Red]-0.0").set();
        sheet.value(row + 3, 3, row == 0);
      }
      sheet.value(3, 4, "east");
    }
    return bytes.toByteArray();
  }

  /** Three cases in columns, as the toolbox has them, with labels in cells and a stray scalar. */
  static byte[] mat(boolean compressed) throws IOException {
    Matrix x = Mat5.newMatrix(2, 3);
    for (int i = 0; i < 6; i++) {
      x.setDouble(i, i == 5 ? Double.NaN : i);
    }
    var labels = Mat5.newCell(3, 1);
    for (int i = 0; i < 3; i++) {
      labels.set(i, Mat5.newString("kind" + i % 2));
    }
    MatFile file =
        Mat5.newMatFile()
            .addArray("x", x)
            .addArray("s", Mat5.newStruct().set("t", labels))
            .addArray("rate", Mat5.newScalar(0.1));
    ByteBuffer buffer = ByteBuffer.allocate(4096);
    Mat5.newWriter(Sinks.wrap(buffer))
        .setDeflateLevel(compressed ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION)
        .writeMat(file);
    return Arrays.copyOf(buffer.array(), buffer.position());
  }
}
