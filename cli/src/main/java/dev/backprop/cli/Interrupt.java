package dev.backprop.cli;

import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;

/** While it is open, Ctrl-C or a plain kill only asks the work to stop, and waits until it has. */
final class Interrupt implements BooleanSupplier, AutoCloseable {
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook = new Thread(this::awaitClose, "backprop-interrupt");
  private final Terminal terminal;
  private volatile boolean requested;

  private Interrupt(Terminal terminal) {
    this.terminal = terminal;
  }

  static Interrupt watch(Terminal terminal) {
    Interrupt interrupt = new Interrupt(terminal);
    Runtime.getRuntime().addShutdownHook(interrupt.hook);
    return interrupt;
  }

  /** Whether the user has asked to stop. */
  @Override
  public boolean getAsBoolean() {
    return requested;
  }

  private void awaitClose() {
    requested = true;
    terminal.err().println("\nInterrupted: stopping at the end of this epoch.");
    try {
      closed.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    try {
      terminal.out().flush();
    } finally {
      closed.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException e) {
        requested = true; // The process is already on its way out.
      }
    }
  }
}
