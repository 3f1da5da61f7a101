package dev.backprop.io;

import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Arrays;

/** The lines of a text, one at a time in one buffer, with any line ends and a limited length. */
final class Lines {
  final Source source;

  /** The current line, in the first {@link #length} places. */
  char[] chars = new char[256];

  int length;

  /** The number of the current line, from 1. */
  long number;

  private final Reader in;
  private final char[] buffer = new char[1 << 14];
  private int at;
  private int end;
  private boolean afterReturn;

  Lines(Source source, Charset encoding) {
    this.source = source;
    in = source.text(encoding);
  }

  /** Moves to the next line, if there is one. */
  boolean next() throws IOException {
    length = 0;
    number++;
    while (true) {
      if (at >= end) {
        at = 0;
        end = in.read(buffer);
        if (end < 0) {
          return length > 0;
        }
      }
      at += afterReturn && buffer[at] == '\n' ? 1 : 0;
      afterReturn = false;
      int stop = at;
      while (stop < end && buffer[stop] != '\n' && buffer[stop] != '\r') {
        stop++;
      }
      append(stop - at);
      at = stop + 1;
      if (stop < end) {
        afterReturn = buffer[stop] == '\r';
        return true;
      }
    }
  }

  private void append(int count) {
    if (length + count > chars.length) {
      if (length + count > Row.MAX_CHARS) {
        throw error("the line is past the limit of 67 million characters");
      }
      if (length > Row.LONG) {
        Checks.requireMemory(16.0 * length, source.name + ", line " + number + ",", "shorten it");
      }
      chars = Arrays.copyOf(chars, Math.min(Row.MAX_CHARS, 2 * (length + count)));
    }
    System.arraycopy(buffer, at, chars, length, count);
    length += count;
  }

  /** The first place from here that holds no space, or the length. */
  int skipSpaces(int from) {
    int place = from;
    while (place < length && chars[place] <= ' ') {
      place++;
    }
    return place;
  }

  /** The first place from here that holds a space, or the length. */
  int skipWord(int from) {
    int place = from;
    while (place < length && chars[place] > ' ') {
      place++;
    }
    return place;
  }

  String text(int from, int to) {
    return new String(chars, from, to - from);
  }

  BadInputException error(String problem) {
    return source.error(number, problem);
  }
}
