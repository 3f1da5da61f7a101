package dev.backprop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backprop.util.BadInputException;
import dev.backprop.util.FileErrors;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Locale;

/**
 * The three standard streams, in UTF-8. Results go to {@link #out}, and all else to {@link #err}.
 */
final class Terminal {
  /** Thrown by a write to {@link #out} once nobody reads it. */
  static final class ClosedPipe extends RuntimeException {
    private static final long serialVersionUID = 1;

    private ClosedPipe(IOException cause) {
      super(cause);
    }
  }

  private final InputStream in;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean interactive;

  /**
   * Wraps the streams.
   *
   * @param interactive whether {@code err} is a terminal, where a line can be redrawn
   */
  Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive) {
    this.in = in;
    this.out = new PrintWriter(new BufferedOutputStream(new Unchecked(out), 1 << 16), false, UTF_8);
    this.err = new PrintWriter(err, true, UTF_8);
    this.interactive = interactive;
  }

  InputStream in() {
    return in;
  }

  /** Buffered. A failed write ends the command. */
  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  boolean isInteractive() {
    return interactive;
  }

  void error(String message) {
    err.println("backprop: " + printable(message));
  }

  /** Users' text without the control characters that would steer a terminal. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\n]]", "\uFFFD");
  }

  /** The system words its errors in the user's language, so a pipe is broken here to compare. */
  private static boolean isClosedPipe(String reason) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
    } catch (IOException broken) {
      if (reason.equals(broken.getMessage())) {
        return true;
      }
    }
    return reason.toLowerCase(Locale.ROOT).contains("pipe"); // As Windows words it.
  }

  /** Lets a failure through the PrintWriter, which would swallow an IOException. */
  private static final class Unchecked extends OutputStream {
    private final OutputStream target;

    Unchecked(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        target.write(bytes, offset, length);
      } catch (IOException e) {
        String reason = FileErrors.reason(e);
        throw isClosedPipe(reason)
            ? new ClosedPipe(e)
            : new BadInputException("cannot write the output: " + reason, e);
      }
    }
  }
}
