package dev.backprop.io;

import dev.backprop.data.Column;
import dev.backprop.data.Table;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import dev.backprop.util.Naming;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads IDX, the format of MNIST. The first dimension counts rows, and the others make columns. */
final class IdxParser implements Parser {
  private static final int UNSIGNED_BYTE = 0x08;
  private static final int SIGNED_BYTE = 0x09;
  private static final int SHORT = 0x0b;
  private static final int INT = 0x0c;
  private static final int FLOAT = 0x0d;
  private static final int DOUBLE = 0x0e;

  /** Rows are read, and turned into columns, in blocks of about this size. */
  private static final int BLOCK_BYTES = 1 << 18;

  private final Source source;
  private final ReadOptions options;
  private final int type;
  private final int valueBytes;
  private final List<String> names;
  private int rowsLeft;

  static Parser open(Source source, ReadOptions options) throws IOException {
    return new IdxParser(source, options);
  }

  private IdxParser(Source source, ReadOptions options) throws IOException {
    this.source = source;
    this.options = options;
    DataInputStream in = new DataInputStream(source.bytes());
    int zero = in.readUnsignedShort();
    type = in.readUnsignedByte();
    int rank = in.readUnsignedByte();
    valueBytes =
        switch (type) {
          case UNSIGNED_BYTE, SIGNED_BYTE -> 1;
          case SHORT -> 2;
          case INT, FLOAT -> 4;
          case DOUBLE -> 8;
          default -> 0;
        };
    if (zero != 0 || valueBytes == 0 || rank == 0) {
      throw new BadInputException(source.name + " is neither text nor an IDX file; save it as CSV");
    }
    rowsLeft = in.readInt();
    double width = 1;
    for (int dimension = 1; dimension < rank; dimension++) {
      width *= Math.max(0, in.readInt());
    }
    if (rowsLeft < 0 || !(width >= 1)) {
      throw new BadInputException(
          source.name + " is damaged: a size in its header is not positive");
    }
    Columns.requireWidth(source, width);
    names = rank == 1 ? List.of("label") : Naming.numbered("column", (int) width);
  }

  @Override
  public Table read(long cells) throws IOException {
    int width = names.size();
    int rows = (int) Math.min(rowsLeft, Math.max(1, cells / width));
    Checks.requireMemory(
        (double) rows * width * (valueBytes + (type == UNSIGNED_BYTE ? 1 : Double.BYTES)),
        source.name + ", with " + rows + " rows of " + width + " numbers,",
        "check that the file is whole, or use fewer rows");
    // Every byte is read before the columns are made, so a false header allocates little.
    List<byte[]> blocks = new ArrayList<>();
    int rowBytes = width * valueBytes;
    int blockRows = Math.max(1, BLOCK_BYTES / rowBytes);
    for (long row = 0; row < rows; row += blockRows) {
      int size = (int) Math.min(blockRows, rows - row) * rowBytes;
      byte[] block = new byte[size];
      if (source.bytes().readNBytes(block, 0, size) < size) {
        throw new EOFException();
      }
      blocks.add(block);
    }
    rowsLeft -= rows;
    if (rowsLeft == 0 && source.bytes().read() >= 0) {
      throw new BadInputException(source.name + " is damaged: it is longer than its header says");
    }
    List<Column> columns = type == UNSIGNED_BYTE ? bytes(blocks, rows) : numbers(blocks, rows);
    Table.Origin origin =
        new Table.Origin(source.name, names.contains("label"), List.of(), List.of());
    return Columns.retype(Table.of(columns, origin), options);
  }

  private List<Column> bytes(List<byte[]> blocks, int rows) {
    int width = names.size();
    byte[][] values = new byte[width][rows];
    int first = 0;
    for (byte[] block : blocks) {
      for (int column = 0; column < width; column++) {
        gather(block, column, width, values[column], first);
      }
      first += block.length / width;
    }
    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      columns.add(Column.unsignedBytes(names.get(column), values[column]));
    }
    return columns;
  }

  private static void gather(byte[] block, int column, int width, byte[] into, int first) {
    for (int at = column, row = first; at < block.length; at += width) {
      into[row++] = block[at];
    }
  }

  private List<Column> numbers(List<byte[]> blocks, int rows) {
    double[][] values = new double[names.size()][rows];
    int row = 0;
    for (byte[] block : blocks) {
      for (ByteBuffer bytes = ByteBuffer.wrap(block); bytes.hasRemaining(); row++) {
        for (double[] column : values) {
          column[row] =
              switch (type) {
                case SIGNED_BYTE -> (double) bytes.get();
                case SHORT -> (double) bytes.getShort();
                case INT -> (double) bytes.getInt();
                case FLOAT -> (double) bytes.getFloat();
                default -> bytes.getDouble();
              };
        }
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < values.length; column++) {
      columns.add(Column.numbers(names.get(column), values[column]));
    }
    return columns;
  }
}
