package dev.backprop.model;

import static dev.backprop.util.Checks.require;
import static dev.backprop.util.Checks.requireThreads;

import dev.backprop.data.Dna;
import dev.backprop.data.DnaEncoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.kernel.Parallel;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Slides a model that classifies windows of DNA along both strands of a sequence of any length, in
 * constant memory. It holds scratch space, so scan one sequence at a time.
 */
public final class SiteScanner {
  /** A source of bases, such as {@code FastaReader::read}. */
  @FunctionalInterface
  public interface Bases {
    /** Writes {@link Dna} masks, and returns how many: under {@code count} only at the end. */
    int read(byte[] masks, int offset, int count);
  }

  /**
   * A boundary between two bases.
   *
   * @param position how many bases of the given strand lie before it
   * @param forward whether it was found on the given strand, not on its reverse complement
   */
  public record Site(long position, boolean forward, String label, double probability) {}

  /**
   * What to look for.
   *
   * @param background the class that is no site
   * @param threshold the least probability of a site
   * @param offset how many of a window's bases lie before its site
   */
  public record Query(String background, double threshold, int offset) {
    /**
     * Sites of probability 0.9, in mid-window, against the class that was commonest in training.
     */
    public static Query usual(Model model) {
      String commonest =
          model.provenance().scores().getOrDefault(Provenance.TRAINING, List.of()).stream()
              .filter(Score.Classification.class::isInstance)
              .flatMap(score -> ((Score.Classification) score).classes().stream())
              .max(Comparator.comparingInt(Score.Classification.PerClass::rows))
              .map(Score.Classification.PerClass::label)
              .orElse("");
      return new Query(commonest, 0.9, windowLength(model) / 2);
    }
  }

  /** A batch holds about so many bases. */
  private static final int BATCH_BASES = 1 << 15;

  private static final int BATCHES_PER_THREAD = 64;

  /** A window with a larger share of N is a gap in the assembly, and is skipped. */
  private static final double MOST_UNKNOWN = 0.1;

  private final Query query;
  private final List<String> labels;
  private final int background;
  private final int length;
  private final int rows;
  private final @Nullable Screen screen;
  private final RawBatch[] screens;
  private final RawBatch[] batches;
  private final byte[] buffer;

  public SiteScanner(Model model, Query query, int threads) {
    this.query = query;
    length = windowLength(model);
    LabelDecoder classes = (LabelDecoder) model.decoding().decoders().get(0);
    labels = classes.labels();
    background = classes.classOf(query.background);
    require(background >= 0, "the background must be one of " + labels, query.background);
    require(
        query.threshold > 0 && query.threshold <= 1,
        "the threshold must be above 0 and at most 1",
        query.threshold);
    require(
        query.offset > 0 && query.offset < length,
        "the offset must be from 1 to " + (length - 1),
        query.offset);
    requireThreads(threads);
    rows = Math.max(2, Math.min(RuleEvaluator.CASES, BATCH_BASES / length));
    screen = Screen.of(model, query.threshold);
    batches = new RawBatch[Math.min(threads, Runtime.getRuntime().availableProcessors())];
    screens = new RawBatch[batches.length];
    for (int i = 0; i < batches.length; i++) {
      batches[i] = new RawBatch(model, rows);
      screens[i] = screen == null ? batches[i] : new RawBatch(screen.members(), rows);
    }
    buffer = new byte[batches.length * BATCHES_PER_THREAD * rows / 2 + length - 1];
  }

  private static int windowLength(Model model) {
    if (model.inputs().size() == 1
        && model.encoding().encoders().get(0) instanceof DnaEncoder dna
        && model.targets().size() == 1
        && model.decoding().decoders().get(0) instanceof LabelDecoder
        && !model.isRecurrent()) {
      return dna.length();
    }
    throw new BadInputException(
        "a scan needs a model that predicts one class from one column of DNA; choose that column"
            + " with --inputs when you train");
  }

  /** Hands over a sequence's sites in order of position, and returns its length. */
  public long scan(Bases bases, Consumer<Site> receiver) {
    List<Site> waiting = new ArrayList<>();
    long start = 0;
    int filled = 0;
    while (true) {
      filled += bases.read(buffer, filled, buffer.length - filled);
      int count = Math.max(0, filled - length + 1);
      waiting.addAll(find(start, count));
      waiting.sort(Comparator.comparingLong(Site::position).thenComparing(site -> !site.forward));
      start += count;
      if (filled < buffer.length) {
        waiting.forEach(receiver);
        return start + filled - count;
      }
      // The strands' sites lie at different places in a window, so later windows may come first.
      long settled = start;
      waiting.stream().filter(site -> site.position <= settled).forEach(receiver);
      waiting.removeIf(site -> site.position <= settled);
      filled -= count;
      System.arraycopy(buffer, count, buffer, 0, filled);
    }
  }

  /** The sites of the buffer's first windows. The buffer starts so far into the sequence. */
  private List<Site> find(long start, int count) {
    int[] cases = knownCases(count);
    if (screen != null) {
      double most = screen.most();
      int[] all = cases;
      boolean[] open = new boolean[all.length];
      run(screens, all, (probabilities, index) -> open[index] = probabilities[background] <= most);
      cases = IntStream.range(0, all.length).filter(i -> open[i]).map(i -> all[i]).toArray();
    }
    int[] judged = cases;
    @Nullable Site[] sites = new Site[judged.length];
    run(
        batches,
        judged,
        (probabilities, index) -> sites[index] = site(probabilities, judged[index], start));
    return Arrays.stream(sites).filter(Objects::nonNull).toList();
  }

  /** A case is twice its window's place in the buffer, plus 1 for the reverse strand. */
  private int[] knownCases(int count) {
    int[] unknownBefore = new int[count + length];
    for (int i = 1; i < unknownBefore.length; i++) {
      unknownBefore[i] = unknownBefore[i - 1] + (buffer[i - 1] == Dna.ANY ? 1 : 0);
    }
    return IntStream.range(0, 2 * count)
        .filter(i -> unknownBefore[i / 2 + length] - unknownBefore[i / 2] <= MOST_UNKNOWN * length)
        .toArray();
  }

  /** Hands over each case's probabilities with its index, from several threads. */
  private void run(RawBatch[] slots, int[] cases, ObjIntConsumer<double[]> receiver) {
    Parallel.forEach(
        slots.length,
        slots.length,
        slot -> {
          RawBatch batch = slots[slot];
          double[] raw = new double[length];
          double[] probabilities = new double[labels.size()];
          for (int from = slot * rows; from < cases.length; from += slots.length * rows) {
            int count = Math.min(rows, cases.length - from);
            for (int row = 0; row < count; row++) {
              read(cases[from + row], raw);
              batch.set(row, raw);
            }
            batch.run();
            for (int row = 0; row < count; row++) {
              batch.get(row, probabilities);
              receiver.accept(probabilities, from + row);
            }
          }
        });
  }

  private void read(int oneCase, double[] raw) {
    int at = oneCase / 2;
    for (int i = 0; i < length; i++) {
      raw[i] = oneCase % 2 == 0 ? buffer[at + i] : Dna.complement(buffer[at + length - 1 - i]);
    }
  }

  private @Nullable Site site(double[] probabilities, int oneCase, long start) {
    probabilities[background] = 0;
    int top = Vectors.largest(probabilities, 0, probabilities.length);
    if (probabilities[top] < query.threshold) {
      return null;
    }
    boolean forward = oneCase % 2 == 0;
    int within = forward ? query.offset : length - query.offset;
    return new Site(start + oneCase / 2 + within, forward, labels.get(top), probabilities[top]);
  }
}
