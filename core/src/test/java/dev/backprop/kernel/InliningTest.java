package dev.backprop.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/**
 * HotSpot inlines a hot method of up to 325 bytes. A kernel that lands in a large caller can use up
 * the compiler's budget, and then its vectors stay on the heap for good. So each must be longer.
 */
class InliningTest {
  private static final int MOST_INLINED_BYTES = 325;
  private static final Pattern OFFSET = Pattern.compile("(?m)^ +(\\d+): ");

  @Test
  void noKernelIsShortEnoughToBeInlined() throws Exception {
    StringWriter listing = new StringWriter();
    PrintWriter out = new PrintWriter(listing);
    Path folder = Path.of(Backend.class.getResource("Backend.class").toURI()).getParent();
    try (var files = Files.newDirectoryStream(folder, "Vector{Float,Double}*.class")) {
      for (Path file : files) {
        ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-c", "-p", file.toString());
      }
    }
    List<String> kernels =
        Pattern.compile("\\R\\R")
            .splitAsStream(listing.toString())
            .filter(method -> method.contains(".intoArray:"))
            .toList();
    assertThat(kernels).isNotEmpty();
    for (String kernel : kernels) {
      assertThat(OFFSET.matcher(kernel).results().map(at -> Integer.valueOf(at.group(1))))
          .as(kernel.lines().findFirst().orElseThrow())
          .anyMatch(offset -> offset >= MOST_INLINED_BYTES);
    }
  }
}
