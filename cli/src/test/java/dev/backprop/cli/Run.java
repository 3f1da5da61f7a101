package dev.backprop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** A command run in this process, and what it printed. Arguments may be paths and numbers. */
record Run(int status, String out, String err) {
  static Run of(Object... args) {
    return withInput("", args);
  }

  static Run withInput(String stdin, Object... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal = new Terminal(new ByteArrayInputStream(stdin.getBytes(UTF_8)), out, err, false);
    int status =
        Main.run(terminal, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a command that must succeed. */
  static Run ok(Object... args) {
    Run run = of(args);
    assertThat(run.status).as(run.err).isZero();
    return run;
  }

  /** Runs a command that must fail with status 1 and one message, and returns the message. */
  static String refused(Object... args) {
    Run run = of(args);
    assertThat(run.status).as(run.err).isOne();
    assertThat(run.err).doesNotContain("internal fault", "\tat ");
    List<String> messages = run.err.lines().filter(line -> line.startsWith("backprop: ")).toList();
    assertThat(messages).hasSize(1);
    return messages.get(0);
  }

  List<String> lines() {
    return out.lines().toList();
  }

  JsonObject json() {
    try {
      return JsonParser.object().from(out);
    } catch (JsonParserException e) {
      throw new AssertionError("not one JSON object: " + out, e);
    }
  }
}
