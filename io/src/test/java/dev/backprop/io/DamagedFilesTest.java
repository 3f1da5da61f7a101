package dev.backprop.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import com.sun.management.ThreadMXBean;
import dev.backprop.data.Column;
import dev.backprop.util.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A damaged file reads as some table or is refused: no other exception, hang or huge allocation.
 */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DamagedFilesTest {
  private static final int TRIALS = Integer.getInteger("backprop.trials", 250);
  private static final long MOST_BYTES = 200_000_000;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final String CSV =
      "A title\n\nday;x;\"na;me\";dna\n13/01/2024;1,5;\"a\nb\";ACGTACGT\n14/01/2024;NA;c;ACGTACGA\nTotal;3;;\n";

  private static byte[] sample(String format) throws IOException {
    return switch (format) {
      case "csv" -> CSV.getBytes(UTF_8);
      case "spaces" -> "# x y z\n1 2e3 \"a b\"\n4 5.5 c\n6 7 c\n".getBytes(UTF_8);
      case "gzip" -> Samples.gzip(CSV.getBytes(UTF_8));
      case "arff" -> Samples.ARFF.getBytes(UTF_8);
      case "libsvm" -> Samples.LIBSVM.getBytes(UTF_8);
      case "fann" -> Samples.FANN.getBytes(UTF_8);
      case "fasta" -> Samples.FASTA.getBytes(UTF_8);
      case "idx" -> Samples.idx();
      case "xlsx" -> Samples.xlsx();
      default -> Samples.mat(format.equals("packed mat"));
    };
  }

  private static byte[] damage(byte[] whole, Random random) {
    byte[] bytes = whole.clone();
    for (int faults = 1 + random.nextInt(3); faults > 0 && bytes.length > 0; faults--) {
      int at = random.nextInt(bytes.length);
      int length = Math.min(bytes.length - at, 1 + random.nextInt(8));
      switch (random.nextInt(6)) {
        case 0 -> bytes = Arrays.copyOf(bytes, at);
        case 1 -> bytes[at] = (byte) random.nextInt(256);
        case 2 -> bytes[at] = (byte) "\0\177\n,;\"' {}:#9-".charAt(random.nextInt(14));
        case 3 ->
            Arrays.fill(bytes, at, at + length, (byte) "\0\1\177\3779".charAt(random.nextInt(5)));
        case 4 ->
            System.arraycopy(bytes, at, bytes, random.nextInt(bytes.length - length + 1), length);
        default -> {
          System.arraycopy(bytes, at + length, bytes, at, bytes.length - at - length);
          bytes = Arrays.copyOf(bytes, bytes.length - length);
        }
      }
    }
    return bytes;
  }

  private static boolean isRefused(byte[] bytes, String... options) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    boolean refused = false;
    try {
      for (Column column : Samples.read(bytes, options).columns()) {
        assertThat(column.describe()).doesNotContain("\n");
      }
    } catch (BadInputException expected) {
      refused = true;
    } catch (RuntimeException e) {
      fail(HexFormat.of().formatHex(bytes), e);
    }
    assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
        .as(() -> HexFormat.of().formatHex(bytes))
        .isLessThan(MOST_BYTES);
    return refused;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv",
        "spaces",
        "gzip",
        "arff",
        "libsvm",
        "fann",
        "fasta",
        "idx",
        "xlsx",
        "mat",
        "packed mat"
      })
  void damagedBytes(String format) throws IOException {
    byte[] whole = sample(format);
    assertThat(isRefused(whole)).isFalse();
    Random random = new Random(format.hashCode());
    boolean nameable =
        Arrays.stream(TableFormat.values()).anyMatch(f -> f.name().equalsIgnoreCase(format));
    int refusals = 0;
    for (int trial = 0; trial < (format.equals("xlsx") ? TRIALS / 5 : TRIALS); trial++) {
      String named = nameable && trial % 2 == 0 ? format : "auto";
      refusals += isRefused(damage(whole, random), "format", named) ? 1 : 0;
    }
    assertThat(refusals).isPositive();
  }

  @Test
  void damagedXmlInASoundWorkbook(@TempDir Path folder) throws IOException {
    Path whole = Files.write(folder.resolve("whole.xlsx"), Samples.xlsx());
    Random random = new Random(1);
    int refusals = 0;
    for (int trial = 0; trial < TRIALS / 5; trial++) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ZipFile in = new ZipFile(whole.toFile());
          ZipOutputStream out = new ZipOutputStream(bytes)) {
        for (ZipEntry entry : in.stream().toList()) {
          byte[] xml = in.getInputStream(entry).readAllBytes();
          out.putNextEntry(new ZipEntry(entry.getName()));
          out.write(random.nextInt(6) == 0 ? damage(xml, random) : xml);
        }
      }
      refusals += isRefused(bytes.toByteArray()) ? 1 : 0;
    }
    assertThat(refusals).isPositive();
  }

  @Test
  void aRowPastTheLimitIsRefusedHoweverWellItPacks() throws IOException {
    assertThat(isRefused(Samples.gzip("1,".repeat(300_000).getBytes(UTF_8)))).isTrue();
  }
}
