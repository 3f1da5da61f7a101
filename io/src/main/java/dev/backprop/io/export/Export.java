package dev.backprop.io.export;

import static dev.backprop.util.Checks.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Model;
import dev.backprop.util.AtomicFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a model as code, a graph, a workbook or equations that need nothing of Backprop. It is
 * immutable.
 *
 * <pre>{@code
 * Export.of(model, ExportFormat.C).write(Path.of("concrete.c"));
 * }</pre>
 */
public final class Export {
  /** Java's keywords, and the classes that the generated one uses. */
  private static final Set<String> TAKEN_IN_JAVA =
      Set.of(
          ("abstract assert boolean break byte case catch char class const continue default do double"
                  + " else enum extends false final finally float for goto if implements import"
                  + " instanceof int interface long native new null package private protected public"
                  + " return short static strictfp super switch synchronized this throw throws"
                  + " transient true try void volatile while")
              .split(" ", -1));

  private static final Set<String> NO_CLASS_NAME =
      Set.of(
          ("java permits record sealed var yield Arrays Double IllegalArgumentException Integer"
                  + " LinkedHashMap Locale Map Math Number Object RuntimeException String System")
              .split(" ", -1));

  private static final String IDENTIFIER = "[A-Za-z]\\w{0,62}";

  private final Model model;
  private final ExportFormat format;
  private final String name;
  private final String javaPackage;
  private final @Nullable Precision precision;
  private final @Nullable Table cases;

  private Export(
      Model model,
      ExportFormat format,
      String name,
      String javaPackage,
      @Nullable Precision precision,
      @Nullable Table cases) {
    this.model = model;
    this.format = format;
    this.name = name;
    this.javaPackage = javaPackage;
    this.precision = precision;
    this.cases = cases;
  }

  public static Export of(Model model, ExportFormat format) {
    return new Export(model, format, "", "", null, null);
  }

  /** Names the class, the function or the prefix of C's names. The default is the file's name. */
  public Export named(String name) {
    require(
        isUsable(name),
        "the name must be a letter, then letters, digits or _, and no reserved word",
        name);
    return new Export(model, format, name, javaPackage, precision, cases);
  }

  /** Puts a Java class in a package. */
  public Export inPackage(String name) {
    require(format == ExportFormat.JAVA, "with a package, the format must be java", format);
    require(
        Arrays.stream(name.split("\\.", -1))
            .allMatch(part -> part.matches(IDENTIFIER) && !TAKEN_IN_JAVA.contains(part)),
        "the package must be a name such as com.example.models",
        name);
    return new Export(model, format, this.name, name, precision, cases);
  }

  /** Sets the type of every number in C or ONNX. The other formats compute in float64. */
  public Export precision(Precision precision) {
    require(hasTypes(), "with a precision, the format must be c or onnx", format);
    if (precision == Precision.FLOAT32) {
      Rounding.requireFloat32(model);
    }
    return new Export(model, format, name, javaPackage, precision, cases);
  }

  /**
   * The type of its numbers. For C and ONNX the default is float32 if every network is, and no
   * column needs more digits.
   */
  public Precision precision() {
    return precision != null ? precision : hasTypes() ? Rounding.suiting(model) : Precision.FLOAT64;
  }

  /** Fills a workbook with these rows, in place of one typical case. */
  public Export withCases(Table table) {
    require(format == ExportFormat.XLSX, "with cases, the format must be xlsx", format);
    return new Export(model, format, name, javaPackage, precision, model.schema().align(table));
  }

  /** The name that the code has in this file: the one given, or else the file's, made legal. */
  public String nameIn(Path file) {
    String stem = stem(file);
    if (!name.isEmpty() || isUsable(stem)) {
      return name.isEmpty() ? stem : name;
    }
    String legal = Identifiers.of(stem, "model");
    return isUsable(legal) ? legal : legal + "_model";
  }

  /** Writes the file whole or not at all. */
  public void write(Path file) {
    String named = nameIn(file);
    // A public class must be named as its file is.
    AtomicFile.write(file, content(named, named.equals(stem(file))));
  }

  /** Writes to a stream, and leaves it open. The default name is {@code model}. */
  public void write(OutputStream out) throws IOException {
    content(name.isEmpty() ? "model" : name, true).writeTo(out);
  }

  private static String stem(Path file) {
    return String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
  }

  private boolean hasTypes() {
    return format == ExportFormat.C || format == ExportFormat.ONNX;
  }

  private boolean isUsable(String name) {
    return name.matches(IDENTIFIER)
        && !(format == ExportFormat.JAVA
            && (TAKEN_IN_JAVA.contains(name)
                || NO_CLASS_NAME.contains(name)
                || name.matches("(Forward|TakeIn|Encode|Network|Remember)\\d*Code")));
  }

  private AtomicFile.Content content(String name, boolean isPublic) {
    Program program = Lowering.of(model);
    boolean float32 = precision() == Precision.FLOAT32;
    return switch (format) {
      case ONNX -> out -> new OnnxFile(program, float32).write(name, out);
      case XLSX -> new Spreadsheet(program, cases)::write;
      case JAVA -> text(new JavaSource(program, javaPackage, name, isPublic)::write);
      case C -> text(new CSource(program, name.toLowerCase(Locale.ROOT), float32)::write);
      case PYTHON -> text(new PythonSource(program)::write);
      case MATLAB -> text(new MatlabSource(program, name)::write);
      case EQUATION -> text(new Equations(program)::write);
      case LATEX -> text(new LatexEquations(program)::write);
    };
  }

  private static AtomicFile.Content text(Consumer<Lines> printer) {
    return out -> {
      Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
      try {
        printer.accept(new Lines(writer));
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
      writer.flush();
    };
  }
}
