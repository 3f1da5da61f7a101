package dev.backprop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonWriter;
import dev.backprop.testing.Outside;
import java.io.BufferedReader;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens reports in one headless Chromium, where {@code inspect-report.js} looks them over. */
final class Browser {
  private static final Pattern SEEN = Pattern.compile("\"SEEN (\\S+) ");

  private Browser() {}

  /** What each page shows. Its {@code faults} include all that it wrote to the console. */
  static List<JsonObject> inspect(List<Path> pages, Path scratch) throws Exception {
    List<String> command = new ArrayList<>(List.of(Outside.program("chromium")));
    command.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--allow-file-access-from-files",
            "--enable-logging=stderr",
            "--window-size=1400,900",
            "--user-data-dir=" + scratch.resolve("profile")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox"); // Chromium does not start as root without it.
    }
    command.add(viewer(pages, scratch).toUri().toString());
    Process chromium = new ProcessBuilder(command).redirectErrorStream(true).start();
    var watchdog =
        CompletableFuture.runAsync(
            () -> end(chromium), CompletableFuture.delayedExecutor(10, TimeUnit.MINUTES));
    List<JsonObject> seen = new ArrayList<>();
    List<String> console = new ArrayList<>();
    try (BufferedReader log = chromium.inputReader(UTF_8)) {
      for (String line; seen.size() < pages.size() && (line = log.readLine()) != null; ) {
        Matcher result = SEEN.matcher(line);
        if (result.find()) {
          JsonObject page = JsonParser.object().from(URLDecoder.decode(result.group(1), UTF_8));
          page.getArray("faults").addAll(console);
          console.clear();
          seen.add(page);
        } else if (line.contains(":CONSOLE")) {
          assertThat(line).doesNotContain("viewer.html");
          console.add(line);
        }
      }
    } finally {
      watchdog.cancel(false);
      end(chromium);
    }
    assertThat(seen)
        .as("pages that Chromium opened; its console: %s", console)
        .hasSameSizeAs(pages);
    return seen;
  }

  private static Path viewer(List<Path> pages, Path scratch) throws Exception {
    String files = JsonWriter.string(pages.stream().map(page -> page.toUri().toString()).toList());
    try (InputStream script = Browser.class.getResourceAsStream("inspect-report.js")) {
      return Files.writeString(
          scratch.resolve("viewer.html"),
          "<!doctype html><body><script>%s\ninspectAll(%s)</script>"
              .formatted(new String(script.readAllBytes(), UTF_8), files));
    }
  }

  /** Waits for the end of each process, since none may write to a folder that is being deleted. */
  private static void end(Process chromium) {
    List<ProcessHandle> children = chromium.descendants().toList();
    children.forEach(ProcessHandle::destroyForcibly);
    chromium.destroyForcibly().onExit().join();
    CompletableFuture.allOf(
            children.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, 1, TimeUnit.SECONDS)
        .join();
  }
}
