package dev.backprop.io;

import dev.backprop.data.Dna;
import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Reads the sequences of a FASTA file of any length, gzipped or not, in constant memory. */
public final class FastaReader implements AutoCloseable {
  private static final int LONGEST_HEADER = 1 << 16;
  private static final int END = -1;

  private final Source source;
  private final Reader in;
  private final char[] buffer = new char[1 << 14];
  private int at;
  private int end;
  private long line = 1;
  private char previous = '\n';
  private boolean started;
  private String header = "";
  private long position;

  public static FastaReader open(Path file) {
    return open(Source.open(file), file.toString());
  }

  /** Opens a stream, which closing the reader closes. Messages call it by {@code name}. */
  public static FastaReader open(InputStream in, String name) {
    Source source = new Source(in, name);
    try {
      source.unpack();
      return new FastaReader(source, source.encoding(StandardCharsets.UTF_8));
    } catch (IOException e) {
      source.close();
      throw source.unreadable(e);
    }
  }

  FastaReader(Source source, Charset encoding) {
    this.source = source;
    in = source.text(encoding);
  }

  /** Moves to the next sequence, past any unread bases, and says whether there is one. */
  public boolean next() {
    while (nextBase() != END) {
      position++;
    }
    if (peek() == END) {
      if (!started) {
        throw new BadInputException(source.name + " holds no sequence");
      }
      return false;
    }
    started = true;
    position = 0;
    header = restOfLine().substring(1).strip();
    return true;
  }

  /** The first word of the sequence's header line. */
  public String name() {
    return header.split("[ \t]", 2)[0];
  }

  /** The rest of the header line. */
  public String description() {
    return header.substring(name().length()).strip();
  }

  /**
   * Reads the sequence's next bases as {@link Dna} masks.
   *
   * @return how many were read, which is less than {@code count} only at the sequence's end
   */
  public int read(byte[] masks, int offset, int count) {
    for (int i = 0; i < count; i++) {
      int mask = nextBase();
      if (mask == END) {
        return i;
      }
      masks[offset + i] = (byte) mask;
      position++;
    }
    return count;
  }

  /** The line that the reader has reached, from 1. */
  long line() {
    return line;
  }

  private int nextBase() {
    for (int c = peek(); c != END && c != '>'; c = peek()) {
      int mask = Dna.mask(c);
      if (c == ';') {
        restOfLine();
      } else if (c <= ' ') {
        advance();
      } else if (!started) {
        throw source.error(line, "FASTA must start with a line such as >name");
      } else if (mask == 0) {
        throw source.error(
            line,
            "%s at position %s of %s is no base or IUPAC code"
                .formatted(Words.quote(Character.toString(c)), position + 1, Words.quote(name())));
      } else {
        advance();
        return mask;
      }
    }
    return END;
  }

  private String restOfLine() {
    StringBuilder text = new StringBuilder();
    for (int c = peek(); c != END && c != '\n' && c != '\r'; c = peek()) {
      if (text.length() < LONGEST_HEADER) {
        text.append((char) c);
      }
      advance();
    }
    return text.toString();
  }

  private int peek() {
    if (at >= end) {
      try {
        at = 0;
        end = in.read(buffer);
      } catch (IOException e) {
        throw source.unreadable(e);
      }
    }
    return end < 0 ? END : buffer[at];
  }

  private void advance() {
    char c = buffer[at++];
    line += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
    previous = c;
  }

  @Override
  public void close() {
    source.close();
  }
}
