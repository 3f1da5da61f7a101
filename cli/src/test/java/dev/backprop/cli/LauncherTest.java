package dev.backprop.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.backprop.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher in a made-up checkout, where mvn counts its runs and java prints its arguments. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
  @TempDir Path home;
  private Path checkout;

  @BeforeEach
  void layOut() throws IOException {
    checkout = home.resolve("my checkout");
    Files.createDirectories(checkout.resolve("core/src/main"));
    Files.createDirectories(checkout.resolve("core/src/test"));
    Files.copy(Outside.project("backprop"), checkout.resolve("backprop"), COPY_ATTRIBUTES);
    Files.createDirectories(home.resolve("bin"));
    Files.createSymbolicLink(home.resolve("bin/backprop"), Path.of("../my checkout/backprop"));
    program("java", "printf '%s\\n' \"$@\"");
    program("mvn", "echo built >> ../builds; sleep 0.1; touch cli/target/backprop-cli.jar");
  }

  private void program(String name, String script) throws IOException {
    Path file = Files.writeString(home.resolve("bin/" + name), "#!/bin/sh\n" + script + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  private List<String> shell(String script) throws IOException, InterruptedException {
    String settings =
        "unset BACKPROP_NO_BUILD JAVA_OPTS; export JAVA_HOME=$PWD PATH=$PWD/bin:$PATH; ";
    return Outside.run(home, "bash", "-ec", settings + script).lines().toList();
  }

  private int builds() throws IOException {
    return Files.readAllLines(home.resolve("builds")).size();
  }

  @Test
  void passesArgumentsAndOptionsThroughALink() throws Exception {
    String jar = checkout.toRealPath().resolve("cli/target/backprop-cli.jar").toString();
    assertThat(shell("JAVA_OPTS='-Xmx1g -XX:+UseG1GC' backprop train 'a b' '*' ''"))
        .endsWith("-Xmx1g", "-XX:+UseG1GC", "-jar", jar, "train", "a b", "*", "")
        .doesNotContain("-XX:+UseParallelGC");
  }

  @Test
  void aDistributionIsNeverBuiltOrWrittenTo() throws Exception {
    Files.createFile(checkout.resolve("backprop-cli.jar"));
    Path root = checkout.toRealPath();
    assertThat(shell("XDG_CACHE_HOME=$PWD/cache backprop inspect"))
        .startsWith("@" + root.resolve("jvm.options"))
        .endsWith("-jar", root.resolve("backprop-cli.jar").toString(), "inspect");
    assertThat(home.resolve("builds")).doesNotExist();
    assertThat(checkout.resolve("cli")).doesNotExist();
    assertThat(home.resolve("cache/backprop")).isNotEmptyDirectory();
  }

  @Test
  void twoFirstRunsShareOneBuild() throws Exception {
    assertThat(shell("backprop one > other & backprop two; wait $!; cat other"))
        .contains("one", "two");
    assertThat(builds()).isEqualTo(1);
  }

  @Test
  void buildsAgainOnlyWhenASourceChanges() throws Exception {
    shell("cd my*; backprop; touch core/src/test/ATest.java; backprop");
    assertThat(builds()).isEqualTo(1);
    shell("cd my*; touch core/src/main/A.java; ./backprop");
    assertThat(builds()).isEqualTo(2);
  }

  @Test
  void aKilledBuildLeavesNoLockBehind() throws Exception {
    Files.createDirectories(checkout.resolve("cli/target/launcher"));
    assertThat(shell("cd my*/cli/target/launcher; sh -c 'ln -s $$ lock'; backprop again"))
        .endsWith("again");
  }

  @Test
  void aFailedBuildIsShownAndNeverRun() throws Exception {
    program("mvn", "echo built >> ../builds; touch cli/target/backprop-cli.jar; echo why; exit 1");
    assertThat(shell("backprop 2>&1 || echo $?; backprop 2>&1 || true"))
        .contains("why", "1")
        .doesNotContain("-jar");
    assertThat(builds()).isEqualTo(2);
  }
}
