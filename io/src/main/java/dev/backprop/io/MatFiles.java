package dev.backprop.io;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.zip.InflaterInputStream;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5File;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.types.Sources;

/**
 * Internal: opens level-5 .mat files with MFL. That library trusts the sizes in a file and stops
 * short of each checksum, so the file's elements are first walked to check both.
 */
public final class MatFiles {
  private static final int HEADER = 128;
  private static final int TAG = 8;
  private static final int MATRIX = 14;
  private static final int COMPRESSED = 15;
  private static final int CELL_CLASS = 1;
  private static final int OBJECT_CLASS = 3;
  private static final int DEEPEST = 100;

  private final Source source;
  private final boolean little;
  private double unpacked;

  private MatFiles(Source source, boolean little) {
    this.source = source;
    this.little = little;
  }

  /** Reads every variable, objects included. The result holds only memory. */
  public static Mat5File read(Path file) {
    Source source = new Source(Source.open(file), file.toString());
    try {
      return read(source, true);
    } finally {
      source.close();
    }
  }

  static Mat5File read(Source source, boolean objects) {
    try {
      if (source.startsWith("MATLAB 7.3")) {
        throw new BadInputException(
            source.name + " is a version 7.3 .mat file, which is not read; save it again with -v7");
      }
      if (!source.startsWith("MATLAB 5.0")) {
        throw new BadInputException(
            source.name + " is not a level-5 .mat file; in MATLAB or Octave, save it with -v7");
      }
      byte[] bytes = source.readAll();
      if (bytes.length < HEADER) {
        throw new EOFException();
      }
      new MatFiles(source, bytes[HEADER - 2] == 'I').checkFile(bytes);
      Mat5Reader reader = Mat5.newReader(Sources.wrap(bytes)).setBufferAllocator(new OnHeap());
      return (objects ? reader : reader.disableSubsystemProcessing()).readMat();
    } catch (IOException | RuntimeException e) { // The library reports damage in many ways.
      throw source.unreadable(e);
    }
  }

  private void checkFile(byte[] bytes) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(bytes);
    file.order(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    for (int at = HEADER; at < bytes.length; ) {
      int size = bytes.length - at < TAG ? -1 : file.getInt(at + 4);
      if (size < 0 || size > bytes.length - at - TAG) {
        throw new EOFException();
      }
      boolean packed = file.getInt(at) == COMPRESSED;
      InputStream stored =
          new ByteArrayInputStream(bytes, packed ? at + TAG : at, packed ? size : size + TAG);
      try (DataInputStream in =
          new DataInputStream(packed ? new InflaterInputStream(stored) : stored)) {
        int type = word(in);
        long length = Integer.toUnsignedLong(word(in));
        require(type == MATRIX && length / 1032 <= size); // Deflate packs 1,032 to 1 at best.
        unpacked += (double) length;
        Checks.requireMemory(2 * unpacked, "unpacking " + source.name, "save fewer variables");
        checkArray(in, length, 0);
        require(in.readNBytes(TAG).length < TAG); // Reading to the end checks the checksum.
      }
      at += TAG + size;
    }
  }

  /** Checks that an array's parts lie within it, and that it has room for the cells it declares. */
  private void checkArray(DataInputStream in, long length, int depth) throws IOException {
    require(depth < DEEPEST);
    boolean container = false;
    boolean cells = false;
    long left = length;
    for (int part = 0; left >= TAG; part++) {
      int type = word(in);
      long size = Integer.toUnsignedLong(word(in));
      left -= TAG;
      if (type >>> 16 != 0) { // A small part lies within its tag.
        require(type >>> 16 <= 4);
        continue;
      }
      require(size <= left);
      long read = 0;
      if (type == MATRIX) {
        checkArray(in, size, depth + 1);
        read = size;
      } else if (part == 0 && size >= 4) {
        int arrayClass = word(in) & 0xff;
        cells = arrayClass == CELL_CLASS;
        container = arrayClass >= CELL_CLASS && arrayClass <= OBJECT_CLASS;
        read = 4;
      } else if (part == 1 && container) {
        double elements = 1;
        for (; read + 4 <= size; read += 4) {
          elements *= (double) Integer.toUnsignedLong(word(in));
        }
        require(elements <= (cells ? (double) length / TAG : (double) length));
      }
      long padded = Math.min(left, (size + TAG - 1) / TAG * TAG);
      in.skipNBytes(padded - read);
      left -= padded;
    }
    in.skipNBytes(left);
  }

  private int word(DataInputStream in) throws IOException {
    return little ? Integer.reverseBytes(in.readInt()) : in.readInt();
  }

  private void require(boolean sound) {
    if (!sound) {
      throw new BadInputException(source.name + " is damaged: the sizes within it do not agree");
    }
  }

  /** The library's own allocator takes direct memory, which only closing gives back. */
  private static final class OnHeap implements BufferAllocator {
    @Override
    public ByteBuffer allocate(int size) {
      return ByteBuffer.allocate(size);
    }

    @Override
    public void release(ByteBuffer buffer) {}
  }
}
