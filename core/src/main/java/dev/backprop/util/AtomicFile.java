package dev.backprop.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Internal: writes a file whole or not at all, so that a failure leaves the old one as it was. */
public final class AtomicFile {
  /** What goes into a file. It need not close the stream. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Writes text as UTF-8. */
  public static void write(Path file, String text) {
    write(file, out -> out.write(text.getBytes(UTF_8)));
  }

  /** Writes beside {@code file}, and then renames. A link is followed, and permissions are kept. */
  public static void write(Path file, Content content) {
    requireWritable(file);
    try {
      if (Files.isRegularFile(file)) {
        replace(file.toRealPath(), content);
      } else if (Files.exists(file)) { // A device or a pipe, which a rename would destroy.
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file, WRITE))) {
          content.writeTo(out);
        }
      } else {
        replace(file, content);
      }
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + FileErrors.reason(e), e);
    }
  }

  /** Refuses a file that {@link #write} could not write. Call it before a long job. */
  public static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    String fault = null;
    if (folder == null || Files.isDirectory(file)) {
      fault = "it is a folder; name a file";
    } else if (!Files.isDirectory(folder)) {
      fault = "there is no folder " + folder + "; create it first";
    } else if (Files.exists(file) && !Files.isWritable(file)) {
      fault = "permission denied";
    } else if (!Files.isWritable(folder) && isRenamedInto(file)) {
      fault = "permission denied in the folder " + folder;
    }
    if (fault != null) {
      throw new BadInputException("cannot write " + file + ": " + fault);
    }
  }

  /** Whether the draft goes into the file's own folder: not so for a link, a device or a pipe. */
  private static boolean isRenamedInto(Path file) {
    return !Files.exists(file) || Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
  }

  private static void replace(Path file, Content content) throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = file.resolveSibling(".backprop-" + unique + ".tmp");
    try {
      try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
        var permissions = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (permissions != null && Files.exists(file)) {
          permissions.setPermissions(Files.getPosixFilePermissions(file));
        }
        OutputStream out =
            new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16) {
              @Override
              public void close() throws IOException {
                flush(); // The channel must stay open until it is forced to the disk.
              }
            };
        content.writeTo(out);
        out.flush();
        channel.force(false);
      }
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
