package dev.backprop.io.matlab;

/** What passes between a running call and the Octave session that waits for it. */
final class Console {
  private final StringBuilder text = new StringBuilder();
  private volatile boolean cancelled;

  synchronized void println(String line) {
    text.append(line).append('\n');
  }

  synchronized String drain() {
    String printed = text.toString();
    text.setLength(0);
    return printed;
  }

  void cancel() {
    cancelled = true;
  }

  boolean isCancelled() {
    return cancelled;
  }
}
