package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.testing.Outside;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * The examples of a Markdown page as one program: its {@code java} blocks are the body of a method,
 * which runs its {@code sh} blocks in between. The program has the line numbers of the page.
 */
final class DocsPage {
  private static final String PROGRAM =
      """
      %s public class Page { public static void main(String[] $) throws Exception { %s
        }

        static void $shell(String script) throws Exception {
          var shell = new ProcessBuilder("bash", "-euxo", "pipefail", script).inheritIO().start();
          if (shell.waitFor() != 0) throw new AssertionError("the block in this line failed");
        }
      }
      """;

  private DocsPage() {}

  /** Runs a page's examples in a new folder under {@code scratch}, and returns what they print. */
  static String run(Path page, Path scratch) throws IOException, InterruptedException {
    Path program = Files.createDirectories(scratch.resolve("program"));
    Path source = Files.writeString(program.resolve("Page.java"), translate(page, program));
    String libraries = System.getProperty("java.class.path");
    ByteArrayOutputStream complaints = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, complaints, "-encoding", "UTF-8", "-cp", libraries, source.toString());
    assertThat(status).as("compiling %s:\n%s", page, complaints).isZero();

    Path log = scratch.resolve("log.txt");
    String home = System.getProperty("java.home");
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(home, "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-cp",
                program + File.pathSeparator + libraries,
                "Page")
            .directory(checkout(scratch.resolve("my folder")).toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("BACKPROP_NO_BUILD", "1");
    builder.environment().put("LAUNCHER", Outside.project("backprop").toString());
    builder.environment().put("JAVA_HOME", home);
    Process process = builder.start();
    process.getOutputStream().close();
    if (!process.waitFor(5, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    String printed = Files.readString(log);
    String tail = printed.substring(Math.max(0, printed.length() - 3000));
    assertThat(process.waitFor()).as("running %s:\n%s", page, tail).isZero();
    return printed;
  }

  private static String translate(Path page, Path scripts) throws IOException {
    StringBuilder imports = new StringBuilder(imports());
    List<String> body = new ArrayList<>();
    StringBuilder script = new StringBuilder();
    String language = null;
    int indent = 0;
    for (String line : Files.readAllLines(page)) {
      String statement = "";
      if (language == null && line.strip().startsWith("```")) {
        language = line.strip().substring(3);
        indent = line.indexOf('`');
        script.setLength(0);
      } else if (line.strip().equals("```")) {
        if ("sh".equals(language)) {
          Path file = Files.writeString(scripts.resolve(body.size() + ".sh"), script);
          statement = "$shell(\"" + file + "\");";
        }
        language = null;
      } else if ("java".equals(language) && line.strip().startsWith("import ")) {
        imports.append(line, 0, line.indexOf(';') + 1);
      } else if ("java".equals(language)) {
        statement = line;
      } else {
        script.append(line.substring(Math.min(indent, line.length()))).append('\n');
      }
      body.add(statement);
    }
    assertThat(language).as("a block left open in %s", page).isNull();
    return PROGRAM.formatted(imports, String.join("\n", body));
  }

  private static String imports() throws IOException {
    Stream<String> packages = Stream.of("java.util", "java.nio.file");
    for (String module : List.of("core", "dynamics", "io", "report")) {
      Path sources = Outside.project(module + "/src/main/java");
      if (Files.isDirectory(sources)) {
        try (Stream<Path> files = Files.walk(sources)) {
          List<String> names =
              files
                  .filter(file -> file.toString().matches(".*/[A-Z]\\w*\\.java"))
                  .map(file -> sources.relativize(file.getParent()).toString().replace('/', '.'))
                  .toList();
          packages = Stream.concat(packages, names.stream());
        }
      }
    }
    return packages.distinct().map(name -> "import " + name + ".*;").collect(Collectors.joining());
  }

  /** What the examples take from the checkout. */
  private static Path checkout(Path folder) throws IOException {
    Path examples = Files.createDirectories(folder.resolve("examples"));
    try (Stream<Path> files = Files.walk(Outside.project("examples"))) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, examples.resolve(Outside.project("examples").relativize(file)));
      }
    }
    String forward = "#!/bin/sh\nexec \"$LAUNCHER\" \"$@\"\n";
    assertThat(Files.writeString(folder.resolve("backprop"), forward).toFile().setExecutable(true))
        .isTrue();
    return folder;
  }
}
