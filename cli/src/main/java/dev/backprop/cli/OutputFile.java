package dev.backprop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.backprop.util.AtomicFile;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;

/** The value of an option that names a file to write. It is written whole or not at all. */
record OutputFile(Path path) {
  /** Not a lambda, which would keep all of picocli's converters out of the class archive. */
  static final class Converter implements ITypeConverter<OutputFile> {
    @Override
    public OutputFile convert(String name) {
      return new OutputFile(Path.of(name));
    }
  }

  /**
   * A file in the working folder that does not exist yet: {@code iris.model}, {@code iris-2.model}.
   */
  static OutputFile unused(String stem, String extension) {
    Path path = Path.of(stem + extension);
    for (int copy = 2; Files.exists(path); copy++) {
      path = Path.of(stem + "-" + copy + extension);
    }
    return new OutputFile(path);
  }

  /** Refuses an output that cannot be written, or that is also an input or another output. */
  static void checkAll(List<ArgSpec> given) throws IOException {
    List<Path> inputs = new ArrayList<>();
    List<OutputFile> outputs = new ArrayList<>();
    for (ArgSpec arg : given) {
      for (Object value : arg.typedValues()) {
        if (value instanceof Path input) {
          inputs.add(input);
        } else if (value instanceof OutputFile output) {
          outputs.add(output);
        }
      }
    }
    for (int i = 0; i < outputs.size(); i++) {
      OutputFile output = outputs.get(i);
      AtomicFile.requireWritable(output.path);
      output.requireApartFrom(inputs);
      for (OutputFile other : outputs.subList(0, i)) {
        if (output.isSameFile(other.path)) {
          throw new BadInputException(
              "two outputs are both " + output + "; give each its own name");
        }
      }
    }
  }

  /** Refuses to replace one of the inputs. For inputs that no argument names. */
  void requireApartFrom(List<Path> inputs) throws IOException {
    for (Path input : inputs) {
      if (isSameFile(input)) {
        throw new BadInputException(
            "the output " + path + " would replace the input " + input + "; choose another name");
      }
    }
  }

  private boolean isSameFile(Path other) throws IOException {
    return (Files.exists(path) && Files.exists(other))
        ? (Files.isRegularFile(path) && Files.isSameFile(path, other))
        : path.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }

  void write(AtomicFile.Content content) {
    AtomicFile.write(path, content);
  }

  /** Writes text, as it is printed. */
  void print(Consumer<PrintWriter> printer) {
    write(
        stream -> {
          PrintWriter writer = new PrintWriter(stream, false, UTF_8);
          printer.accept(writer);
          if (writer.checkError()) {
            throw new IOException("the disk is full or failing");
          }
        });
  }

  void write(String text) {
    AtomicFile.write(path, text);
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
