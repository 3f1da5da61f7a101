package dev.backprop.io.imports;

import dev.backprop.model.Model;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Cuts and corrupts a file at random. An import may refuse the result, but fail in no other way.
 */
public final class Damage {
  private Damage() {}

  /** The models of the damaged copies that were not refused. */
  public static List<Model> survivors(Path file, int copies) throws IOException {
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(whole.length);
    List<Model> models = new ArrayList<>();
    for (int copy = 0; copy < copies; copy++) {
      byte[] bytes =
          Arrays.copyOf(whole, copy % 4 == 0 ? random.nextInt(whole.length) : whole.length);
      if (copy % 4 != 0) {
        byte other = copy % 2 == 0 ? (byte) random.nextInt() : whole[random.nextInt(whole.length)];
        bytes[random.nextInt(bytes.length)] = other;
      }
      importInto(models, file, bytes);
    }
    return models;
  }

  /** The models of those beginnings of a file that were not refused. */
  static List<Model> beginnings(Path file, int stride) throws IOException {
    byte[] whole = Files.readAllBytes(file);
    List<Model> models = new ArrayList<>();
    for (int length = whole.length; length >= 0; length -= stride) {
      importInto(models, file, Arrays.copyOf(whole, length));
    }
    return models;
  }

  private static void importInto(List<Model> models, Path file, byte[] bytes) throws IOException {
    Path damaged = Files.write(file.resolveSibling("damaged-" + file.getFileName()), bytes);
    try {
      models.add(Imports.read(damaged));
    } catch (BadInputException e) {
      if (!e.getMessage().contains("damaged-")) {
        throw new AssertionError("the message does not name the file", e);
      }
    }
  }
}
