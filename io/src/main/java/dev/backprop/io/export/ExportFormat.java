package dev.backprop.io.export;

import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a model can be exported as. */
public enum ExportFormat {
  /** A graph of opset 14. */
  ONNX(".onnx"),
  /** A class of Java 8. */
  JAVA(".java"),
  /** C99, with no heap. */
  C(".c", ".h"),
  /** A module that needs only NumPy. */
  PYTHON(".py"),
  /** A function for MATLAB and GNU Octave. */
  MATLAB(".m"),
  /** A workbook of live formulas. */
  XLSX(".xlsx"),
  /** Equations in plain text. */
  EQUATION(".txt"),
  /** The equations as a LaTeX document. */
  LATEX(".tex");

  @SuppressWarnings("ImmutableEnumChecker") // It is from List.of.
  private final List<String> extensions;

  ExportFormat(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** The format of this name, in any letter case. */
  public static ExportFormat named(String name) {
    for (ExportFormat format : values()) {
      if (format.name().equalsIgnoreCase(name.strip())) {
        return format;
      }
    }
    throw new BadInputException(
        "unknown format " + Words.quote(name) + "; choose one of " + List.of(values()));
  }

  /** The format that a file's extension stands for. */
  public static Optional<ExportFormat> of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(format -> format.extensions.stream().anyMatch(name::endsWith))
        .findFirst();
  }

  /** The usual extension, with its dot. */
  public String extension() {
    return extensions.get(0);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
