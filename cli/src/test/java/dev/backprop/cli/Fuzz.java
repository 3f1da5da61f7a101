package dev.backprop.cli;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import com.grack.nanojson.JsonWriter;
import dev.backprop.data.Column;
import dev.backprop.dynamics.Circuit;
import dev.backprop.io.ReadOptions;
import dev.backprop.io.Tables;
import dev.backprop.io.export.Export;
import dev.backprop.io.export.ExportFormat;
import dev.backprop.io.imports.Imports;
import dev.backprop.model.Model;
import dev.backprop.model.Predictor;
import dev.backprop.series.Forecaster;
import dev.backprop.series.Lags;
import dev.backprop.train.Trainer;
import dev.backprop.util.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * The target of {@code .ci/fuzz}. An input's first line names a parser, which must read the rest or
 * refuse it as bad input. Checksums are made for the fuzzer, which could never get past them.
 */
public final class Fuzz {
  private Fuzz() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    try {
      parse(input);
    } catch (BadInputException refused) {
      // As it should be.
    }
  }

  static void parse(byte[] input) throws IOException {
    int end = new String(input, ISO_8859_1).indexOf('\n');
    String parser = new String(input, 0, Math.max(0, end), ISO_8859_1);
    byte[] bytes = Arrays.copyOfRange(input, end + 1, input.length);
    String text = new String(bytes, UTF_8);
    switch (parser) {
      case "auto", "csv", "arff", "libsvm", "fann", "fasta", "idx", "mat" -> table(bytes, parser);
      case "xlsx" -> table(zip(text), parser);
      case "import" -> use(imported(bytes));
      case "model" -> use(Model.read(new ByteArrayInputStream(bytes)));
      case "description" -> use(Model.read(new ByteArrayInputStream(withChecksum(bytes))));
      case "circuit" -> Circuit.parse(text).rule();
      case "lags" -> Lags.parse(text).count();
      case "option" -> ReadOptions.DEFAULTS.with(word(text, 0), word(text, 1)).kinds();
      case "trainer" -> Trainer.named(word(text, 0)).set(word(text, 1), word(text, 2)).settings();
      case "train" -> command(bytes, "train - --target 2 --hidden 0 --epochs 1");
      case "forecast" -> command(bytes, "forecast - --target 2 --horizon 2 --lags 1 --hidden 0");
      case "sequences" -> command(bytes, "sequences - --target 2 --runs 3 --hidden 1 --epochs 1");
      default -> throw new BadInputException("there is no such parser");
    }
  }

  private static String word(String text, int index) {
    return (text + "  ").split(" ", -1)[index];
  }

  private static void table(byte[] bytes, String format) {
    ReadOptions options = ReadOptions.DEFAULTS.with("format", format);
    for (Column column : Tables.read(new ByteArrayInputStream(bytes), "file", options).columns()) {
      column.describe();
    }
  }

  /** Runs a whole command on a table, which reaches the readers of times, runs and labels. */
  private static void command(byte[] table, String line) throws IOException {
    Path model = Files.createTempFile("fuzz", ".model");
    try {
      OutputStream nowhere = OutputStream.nullOutputStream();
      var terminal = new Terminal(new ByteArrayInputStream(table), nowhere, nowhere, false);
      String[] args = (line + " --threads 1 --out ?").split(" ");
      args[args.length - 1] = model.toString();
      Main.dispatch(terminal, args);
      try {
        Model.load(model);
      } catch (BadInputException e) {
        throw new AssertionError("the saved model does not open", e);
      }
    } finally {
      Files.delete(model);
    }
  }

  private static void use(Model model) throws IOException {
    if (model.section(Forecaster.SECTION).isPresent()) {
      Forecaster.of(model).description();
    } else {
      Predictor predictor = model.predictor();
      predictor.predict(new double[predictor.inputs()], new double[predictor.outputs()]);
      Export.of(model, ExportFormat.C).write(OutputStream.nullOutputStream());
    }
  }

  private static Model imported(byte[] bytes) throws IOException {
    Path file = Files.createTempFile("fuzz", "");
    try {
      return Imports.read(Files.write(file, bytes));
    } finally {
      Files.delete(file);
    }
  }

  /** The text holds each entry's name and then its content, with a NUL after each. */
  private static byte[] zip(String text) throws IOException {
    String[] parts = text.split("\0", -1);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (int i = 0; i + 1 < parts.length; i += 2) {
        out.putNextEntry(new ZipEntry(parts[i]));
        out.write(parts[i + 1].getBytes(UTF_8));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException("no archive has such entries", e);
    }
    return bytes.toByteArray();
  }

  /** A model file from its description, its table of tensors and their data, parted by NULs. */
  private static byte[] withChecksum(byte[] bytes) {
    String[] parts = new String(bytes, ISO_8859_1).split("\0", 3);
    if (parts.length < 3) {
      throw new BadInputException("a part is missing");
    }
    String description = new String(parts[0].getBytes(ISO_8859_1), UTF_8);
    byte[] data = parts[2].getBytes(ISO_8859_1);
    CRC32 checksum = new CRC32();
    checksum.update(description.getBytes(UTF_8));
    checksum.update(data);
    JsonObject header;
    try {
      header = JsonParser.object().from(parts[1]);
    } catch (JsonParserException e) {
      throw new BadInputException("the table of tensors is not JSON", e);
    }
    header.put(
        "__metadata__",
        JsonObject.builder()
            .value("backprop", description)
            .value("crc32", Long.toString(checksum.getValue()))
            .done());
    byte[] json = JsonWriter.string(header).getBytes(UTF_8);
    ByteBuffer file = ByteBuffer.allocate(Long.BYTES + json.length + data.length);
    return file.order(LITTLE_ENDIAN).putLong(json.length).put(json).put(data).array();
  }
}
