package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.backprop.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the README and the docs, or with {@code -Dpage=NAME.md} of one page. */
@DisabledOnOs(OS.WINDOWS)
class DocsIT {
  private static final Pattern LINK = Pattern.compile("]\\((?!\\w+:)([^)#\\s]+)[^)]*\\)");

  @TempDir Path scratch;

  private static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.walk(Outside.project(""), 2)) {
      return files
          .filter(file -> file.toString().endsWith(System.getProperty("page", ".md")))
          .filter(file -> file.getParent().endsWith("docs") || isAtRoot(file))
          .sorted()
          .toList();
    }
  }

  private static boolean isAtRoot(Path file) {
    return file.getParent().equals(Outside.project(""));
  }

  @TestFactory
  List<DynamicTest> examplesRun() throws IOException {
    assertThat(pages()).isNotEmpty();
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      String name = page.getFileName().toString();
      Future<String> run = pool.submit(() -> DocsPage.run(page, scratch.resolve(name)));
      tests.add(dynamicTest(name, run::get));
    }
    pool.shutdown();
    return tests;
  }

  @Test
  void linksLeadToFiles() throws IOException {
    for (Path page : pages()) {
      String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", "");
      LINK.matcher(prose)
          .results()
          .forEach(link -> assertThat(page.resolveSibling(link.group(1))).as("%s", page).exists());
    }
  }

  @Test
  void blocksRunInOrderUntilOneFails() throws IOException {
    Path page =
        Files.writeString(
            scratch.resolve("page.md"),
            """
            ```java
            Path note = Path.of("note.txt");
            ```
            ```sh
            echo "from the shell" > note.txt
            ```
            ```sh no-run
            rm note.txt
            ```
            ```java
            System.out.println(Files.readString(note).toUpperCase());
            ```
            ```sh
            ./backprop no-such-command | cat
            ```
            """);
    assertThatThrownBy(() -> DocsPage.run(page, scratch))
        .hasMessageContainingAll("FROM THE SHELL", "Page.java:15");
  }

  @Test
  void theCommandStartsInSilenceWithVectors() throws IOException, InterruptedException {
    Path page =
        Files.writeString(
            scratch.resolve("page.md"),
            """
            ```sh
            ./backprop --version
            export JAVA_OPTS=-Xlog:class+load:file=loaded.txt
            ./backprop train examples/iris.csv --target 5 --trainer adam --epochs 1000 --quiet 2> errors.txt
            test ! -s errors.txt
            grep -q 'jdk.incubator.vector.FloatVector ' loaded.txt
            ```
            """);
    assertThat(DocsPage.run(page, scratch)).containsPattern("(?m)^backprop \\d");
  }
}
