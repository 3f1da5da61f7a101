package dev.backprop.cli;

/**
 * Switches the Vector API on from inside the process. {@code --add-modules} would do the same, but
 * makes the JVM print a warning at every start, which no option silences.
 */
final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";
  private static final Thread LOADER = new Thread(VectorModule::load, "backprop-vector-module");

  private VectorModule() {}

  /** Loads the module on another core, while this one reads the arguments. */
  static void startLoading() {
    LOADER.start();
  }

  /** Waits for {@link #startLoading}, if that was called. No kernel may be chosen before. */
  static void await() {
    try {
      LOADER.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Loads the module as the JDK loads its own agents; the jar's manifest grants the access. */
  private static void load() {
    if (ModuleLayer.boot().findModule(NAME).isPresent()) {
      return;
    }
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, NAME);
    } catch (ReflectiveOperationException e) {
      // Not started from the jar, or a runtime without the module: the plain kernels serve.
    }
  }
}
