package dev.backprop.util;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Internal: says in words why a file could not be used. */
public final class FileErrors {
  private FileErrors() {}

  public static BadInputException cannotRead(Path file, IOException error) {
    return new BadInputException("cannot read " + file + ": " + reason(error), error);
  }

  /** The cause alone, without the name of the file. */
  public static String reason(IOException error) {
    if (error instanceof NoSuchFileException) {
      return "there is no such file";
    }
    if (error instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        error instanceof FileSystemException failure ? failure.getReason() : error.getMessage();
    return reason == null ? error.getClass().getSimpleName() : reason;
  }
}
