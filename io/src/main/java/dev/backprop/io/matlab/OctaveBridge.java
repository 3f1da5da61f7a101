package dev.backprop.io.matlab;

import dev.backprop.io.MatFiles;
import dev.backprop.kernel.Backend;
import dev.backprop.net.Activation;
import dev.backprop.toolbox.MatlabRandom;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Toolbox;
import dev.backprop.toolbox.TransferFcns;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Sink;
import us.hebi.matlab.mat.types.Sinks;

/**
 * Internal: what the files in {@code matlab/} call. Octave saves a call as a MAT file and loads the
 * answer from the same file, which is exact, and far quicker than passing each field and cell over
 * its Java interface. The call runs on its own thread, so that Octave stays open to Ctrl-C.
 */
public final class OctaveBridge {
  private static final int WAIT_MILLIS = 100;

  private final Console console = new Console();
  private final FutureTask<Boolean> task;

  /**
   * Starts the call that a file holds: {@code name}, {@code args}, {@code wanted}, {@code stream}.
   */
  public OctaveBridge(String file) {
    task = new FutureTask<>(() -> answer(Path.of(file)), true);
    Thread thread = new Thread(task, "backprop-octave");
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits a moment, and tells whether the answer is in the file. */
  public boolean isDone() throws InterruptedException, ExecutionException {
    try {
      return task.get(WAIT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      return false;
    }
  }

  /** What the call has printed since this was last asked. */
  public String printed() {
    return console.drain();
  }

  /** Ends a training after its present epoch, and leaves the file alone. */
  public void cancel() {
    console.cancel();
  }

  /** A transfer function of a matrix that comes column by column. Scripts call these in loops. */
  public static double[] transfer(String name, double[] values, int rows, int columns) {
    Matrix sums = Matrix.of(rows, columns, (row, column) -> values[column * rows + row]);
    return TransferFcns.apply(Activation.named(name), sums).values();
  }

  /** The state of Octave's {@code rand} after MATLAB's {@code rng(seed)}. */
  public static double[] stream(double seed) {
    return state(new MatlabRandom((long) seed)).values();
  }

  /** The width of the kernels' vectors, or 0 if they are plain loops. */
  public static int vectorBits() {
    return Backend.vectorBits();
  }

  private void answer(Path file) {
    MatFile answer = Mat5.newMatFile();
    try {
      MatFile request = MatFiles.read(file);
      MatlabRandom random = random(variable(request, "stream").matrix());
      Toolbox toolbox = new Toolbox(random, Runtime.getRuntime().availableProcessors());
      Call call =
          new Call(
              variable(request, "name").text(),
              variable(request, "args").list(),
              variable(request, "wanted").integer(1),
              toolbox,
              console);
      List<Object> results = Calls.answer(call);
      answer.addArray(
          "results", MatArrays.of(results.subList(0, Math.min(call.wanted(), results.size()))));
      answer.addArray("stream", MatArrays.of(state(random)));
    } catch (BadInputException e) {
      answer.addArray("failure", MatArrays.of(String.valueOf(e.getMessage())));
    }
    if (console.isCancelled()) {
      return;
    }
    try (Sink sink = Sinks.newStreamingFile(file.toFile())) {
      Mat5.newWriter(sink).setDeflateLevel(Deflater.NO_COMPRESSION).writeMat(answer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static MatValue variable(MatFile file, String name) {
    return new MatValue(name, file.getArray(name));
  }

  /** Octave's generator is MATLAB's too. Its state is the words, then how many are left, plus 1. */
  private static MatlabRandom random(Matrix state) {
    int[] words =
        IntStream.range(0, MatlabRandom.WORDS).map(i -> (int) (long) state.get(i)).toArray();
    return new MatlabRandom(words, MatlabRandom.WORDS + 1 - (int) state.get(MatlabRandom.WORDS));
  }

  private static Matrix state(MatlabRandom random) {
    int[] words = random.words();
    return Matrix.of(
        words.length + 1,
        1,
        (i, column) -> i < words.length ? Integer.toUnsignedLong(words[i]) : i + 1 - random.used());
  }
}
