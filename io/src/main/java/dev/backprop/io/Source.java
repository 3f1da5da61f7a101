package dev.backprop.io;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** The named bytes of a file or a stream, whose start can be looked at before it is read. */
final class Source {
  private static final int BUFFER = 1 << 16;

  final String name;
  private InputStream in;

  Source(InputStream in, String name) {
    this.in = buffered(in);
    this.name = name;
  }

  /**
   * Gzip takes "no bytes available" for the end of a file of several members, such as a bgzipped
   * genome, and a pipe that was opened by name cannot answer at all. So the question stops here.
   */
  private static InputStream buffered(InputStream in) {
    return new BufferedInputStream(
        new FilterInputStream(in) {
          @Override
          public int available() {
            return 1;
          }
        },
        BUFFER);
  }

  static InputStream open(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + " is a folder; name a file in it");
    }
    try {
      return Files.newInputStream(file);
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no file " + file, e);
    } catch (AccessDeniedException e) {
      throw new BadInputException("there is no permission to read " + file, e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + e.getMessage(), e);
    }
  }

  /** From here on, gives the unpacked bytes if the source is gzipped. */
  void unpack() throws IOException {
    if (startsWith("\u001f\u008b")) {
      in = buffered(new GZIPInputStream(in, BUFFER));
    }
  }

  /** Up to this many of the next bytes, which stay unread. */
  byte[] peek(int count) throws IOException {
    in.mark(count);
    byte[] head = in.readNBytes(count);
    in.reset();
    return head;
  }

  /** Whether the next bytes are these, written as Latin-1 characters. */
  boolean startsWith(String magic) throws IOException {
    return new String(peek(magic.length()), StandardCharsets.ISO_8859_1).equals(magic);
  }

  InputStream bytes() {
    return in;
  }

  /** All the bytes, for a format that cannot be streamed. */
  byte[] readAll() throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (byte[] part = in.readNBytes(1 << 20); part.length > 0; part = in.readNBytes(1 << 20)) {
      Checks.require(all.size() < 1 << 30, name + " must be under 1 GB in this format", "larger");
      Checks.requireMemory(3.0 * all.size(), "reading " + name, "save it as CSV");
      all.writeBytes(part);
    }
    return all.toByteArray();
  }

  /** Reads past a byte order mark, and returns its encoding, or without one the given encoding. */
  Charset encoding(Charset otherwise) throws IOException {
    if (startsWith("\u00ef\u00bb\u00bf")) {
      in.readNBytes(3);
      return StandardCharsets.UTF_8;
    }
    boolean wide = startsWith("\u00ff\u00fe") || startsWith("\u00fe\u00ff");
    return wide ? StandardCharsets.UTF_16 : otherwise;
  }

  /** The text. Bytes that are not of the encoding are an error, lest two labels become one. */
  Reader text(Charset encoding) {
    return new InputStreamReader(in, encoding.newDecoder());
  }

  BadInputException error(long line, String problem) {
    return new BadInputException(name + ", line " + line + ": " + problem);
  }

  BadInputException unreadable(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof BadInputException explained) {
        return explained;
      }
      if (cause instanceof CharacterCodingException) {
        return new BadInputException(
            name
                + " is not in the expected encoding (UTF-8 by default); save it as UTF-8, or name"
                + " its encoding, as in --encoding windows-1252",
            failure);
      }
      if (cause instanceof EOFException) {
        return new BadInputException(name + " is cut short; copy or download it again", failure);
      }
    }
    return new BadInputException(
        name + " is damaged or cannot be read (" + failure.getMessage() + ")", failure);
  }

  void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
