package dev.backprop.io.imports;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.backprop.io.matlab.GenFunction;
import dev.backprop.io.matlab.MatNets;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.toolbox.ColumnNames;
import dev.backprop.toolbox.Feedback;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.Toolbox;
import dev.backprop.util.BadInputException;
import dev.backprop.util.Checks;
import dev.backprop.util.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Reads another tool's trained network as a float64 model: a MATLAB {@code network} object in a
 * {@code .mat} file, a {@code .m} file from {@code genFunction}, or a FANN {@code .net} file. What
 * cannot be imported exactly is refused, and what was inferred is in the model's {@linkplain
 * Provenance#notes notes}.
 */
public final class Imports {
  /**
   * How to import.
   *
   * @param variable which network of a {@code .mat} file; empty for the only one, or {@code net}
   * @param closeLoop whether an open-loop NAR or NARX net is to run on its own outputs
   */
  public record Options(ColumnNames names, String variable, boolean closeLoop) {
    public static final Options DEFAULTS = new Options(ColumnNames.DEFAULT, "", false);
  }

  /** The largest text file. */
  static final int MAX_TEXT_BYTES = 500_000_000;

  private final Path file;
  private final Options options;
  private final List<String> notes = new ArrayList<>();

  private Imports(Path file, Options options) {
    this.file = file;
    this.options = options;
  }

  public static Model read(Path file) {
    return read(file, Options.DEFAULTS);
  }

  public static Model read(Path file, Options options) {
    try {
      return new Imports(file, options).model();
    } catch (IOException e) {
      throw FileErrors.cannotRead(file, e);
    }
  }

  private Model model() throws IOException {
    String start;
    try (InputStream in = Files.newInputStream(file)) {
      start = withoutMark(new String(in.readNBytes(20), ISO_8859_1));
    }
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (start.startsWith("MATLAB ") || (name.endsWith(".mat") && !start.startsWith("FANN_"))) {
      MatNets nets = MatNets.read(file);
      String variable = options.variable().isEmpty() ? nets.defaultName() : options.variable();
      if (options.variable().isEmpty() && nets.names().size() > 1) {
        notes.add("imported 'net'; the file's networks are " + nets.names());
      }
      Net net = nets.net(variable);
      return naming(() -> described(fromNet(net), "MATLAB network object"));
    }
    Checks.require(
        options.variable().isEmpty(), "only a .mat file has variables to choose from", file);
    String text = text();
    if (start.startsWith("FANN_")) {
      return naming(() -> described(fromFann(new FannFile(text)), "FANN network"));
    }
    if (!name.endsWith(".m") && !text.contains("W1_")) {
      throw new BadInputException(
          file + " is not a .mat file, a genFunction .m file or a FANN .net file");
    }
    return naming(
        () -> described(fromNet(GenFunction.parse(text, notes::add)), "MATLAB genFunction file"));
  }

  /** All that matters in these formats is ASCII, so comments may be in any encoding. */
  private String text() throws IOException {
    long size = Files.size(file);
    Checks.require(
        size <= MAX_TEXT_BYTES, file + " must be at most 500 MB", size / 1_000_000 + " MB");
    Checks.requireMemory(8.0 * size, "reading " + file, "use a smaller network");
    return withoutMark(Files.readString(file, ISO_8859_1));
  }

  /** Drops the three bytes of UTF-8's byte-order mark. */
  private static String withoutMark(String text) {
    return text.startsWith("\357\273\277") ? text.substring(3) : text;
  }

  private Model naming(Supplier<Model> conversion) {
    try {
      return conversion.get();
    } catch (BadInputException e) {
      throw new BadInputException(file + ": " + e.getMessage(), e);
    }
  }

  private Model fromFann(FannFile fann) {
    Checks.require(
        !options.closeLoop(), "only a net with feedback has a loop to close", "a FANN network");
    if (fann.isScaled()) {
      notes.add(
          "the file's scaling is part of the model, so give it unscaled inputs; fann_run leaves that to its caller");
    }
    return FannImporter.model(fann, options.names());
  }

  private Model fromNet(Net read) {
    Checks.require(
        !options.closeLoop() || read.feedback().mode() != Feedback.Mode.NONE,
        "only a net with feedback has a loop to close",
        "one without");
    Net net = options.closeLoop() ? new Toolbox().closeloop(read) : read;
    Model model = net.toModel(options.names());
    int memory = net.network().memory();
    if (memory > 0) {
      notes.add(
          "rows are time steps, and the first %s fill the delay lines, so disregard their predictions"
              .formatted(memory));
    }
    if (net.feedback().mode() == Feedback.Mode.OPEN) {
      notes.add(
          "the loop is open, so the model reads the measured past of "
              + String.join(", ", model.targets()));
    }
    if (net.feedback().delay() != 0) {
      notes.add(
          "each row's prediction is for "
              + net.feedback().delay()
              + " steps later, as removedelay made it");
    }
    return model;
  }

  private Model described(Model model, String format) {
    Map<String, String> source = Map.of("source", format + " " + file.getFileName());
    return model.withProvenance(Provenance.NONE.withSettings(source).withNotes(notes));
  }
}
