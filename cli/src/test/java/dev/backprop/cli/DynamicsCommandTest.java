package dev.backprop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.grack.nanojson.JsonObject;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Feature;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.NumberEncoder;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DynamicsCommandTest {
  @TempDir Path folder;

  private static Object[] words(String line) {
    return ("dynamics " + line).split(" ", -1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          simulate oscillator --duration 1          | time,A,B,A.output,B.output       | series
          simulate hopfield --update random-order   | time,n1,                         | series
          fixed-points logistic                     | kind,stability,residual,x,real1, | points
          cycle Logistic                            | kind,stability,period,x          | period
          lyapunov logistic --duration 100          | rank,exponent,error              | largest
          basins logistic --resolution 5            | x,attractor,kind                 | attractors
          basins hopfield --starts 9                | n1,n2,                           | attractors
          sweep logistic r=2.8:3.1 --values 5       | r,x,what,kind                    | bifurcations
          field lorenz --axes x,z --resolution 3    | x,z,dx,dz                        | arrows
          nullclines predator-prey                  | variable,prey.from,              | segments
          pca lorenz --runs 2 --duration 1          | run,time,pc1,pc2,pc3             | explained
          """)
  void eachAnalysisPrintsCsvAndJson(String command, String header, String field) {
    List<String> lines = Run.ok(words(command)).lines();
    assertThat(lines.get(0)).startsWith(header);
    int cells = lines.get(0).split(",", -1).length;
    assertThat(lines).hasSizeGreaterThan(1).allMatch(line -> line.split(",", -1).length == cells);
    assertThat(Run.ok(words(command + " --json")).json().get(field)).isNotNull();
  }

  @Test
  void aTextFileTakesAStartAndAStimulus() throws IOException {
    Path net = Files.writeString(folder.resolve("leak.txt"), "from A 0\ntau 2\nsensor light 3\n");
    JsonObject run =
        Run.ok(
                "dynamics",
                "simulate",
                net,
                "--start",
                "A=-1",
                "--at",
                "2:light=1",
                "--duration",
                4,
                "--every",
                2,
                "--json")
            .json();
    double fade = Math.exp(-1);
    assertThat(run.getObject("series").getArray("A").getDouble(2))
        .isCloseTo(3 + (-fade - 3) * fade, within(1e-8));
  }

  @Test
  void aModelIsAnalysedInItsOwnUnits() {
    Layer loop = Layer.dense(1, Activation.LINEAR, Link.input(0), Link.layer(0).delayed(1));
    Model tank =
        Model.of(
            Member.of(
                Encoding.of(List.of(NumberEncoder.of("pump", Feature.linear(5, 0.1, 0)))),
                new Network(List.of(1), List.of(loop)),
                new double[] {0.2, 1, 0.5},
                Precision.FLOAT64,
                Decoding.of(List.of(NumberDecoder.of("level", Feature.linear(100, 0.01, 0))))));
    Path file = folder.resolve("tank");
    tank.save(file);
    var predictor = tank.predictor();
    double level = 0;
    for (int step = 0; step < 60; step++) {
      level = predictor.predict(Map.of("pump", 8)).number();
    }
    JsonObject point =
        Run.ok("dynamics", "fixed-points", file, "--set", "Pump=8", "--json")
            .json()
            .getArray("points")
            .getObject(0);
    assertThat(point.getArray("outputs").getDouble(0)).isCloseTo(level, within(1e-9));
    assertThat(point.getString("stability")).isEqualTo("stable");
  }

  @Test
  void aBlowUpFailsWithItsTime() {
    assertThat(Run.refused(words("simulate logistic --set r=5 --start 0.5")))
        .contains("blew up at time 9");
    assertThat(Run.refused(words("cycle logistic --set r=5 --start 0.5")))
        .contains("blew up at time 9");
  }

  @Test
  void badInputNamesItsCause() {
    Path plain = folder.resolve("plain.model");
    Network network = Network.feedforward(Activation.TANH, Activation.LINEAR, 1, 1);
    Model.of(network, new double[2], Precision.FLOAT64).save(plain);
    assertThat(Run.refused("dynamics", "simulate", plain)).contains("no memory");
    assertThat(Run.refused("dynamics", "replay", plain)).contains("no agent");
    assertThat(Run.refused(words("simulate lorentz"))).contains("no file lorentz", "lorenz");
    assertThat(Run.refused(words("simulate lorenz --start 1,2"))).contains("3 numbers");
    assertThat(Run.refused(words("sweep oscillator gain=0:1"))).contains("weight:A:B");
    assertThat(Run.of(words("simulate lorenz --set rho=2,5")).status()).isEqualTo(2);
    assertThat(Run.refused("evolve", "pole")).contains("double-pole-no-velocity");
    assertThat(Run.refused("evolve", "double-pole", "--trainer", "adam")).contains("breed, cmaes");
  }

  @Test
  void aBredAgentIsSavedReplayedAndAnalysed() {
    Path agent = folder.resolve("poles.model");
    JsonObject bred = Run.ok("evolve", "double-pole", "--out", agent, "--json").json();
    assertThat(bred.getBoolean("solved")).isTrue();
    assertThat(bred.getInt("evaluations")).isGreaterThan(bred.getInt("generations"));

    JsonObject replay = Run.ok("dynamics", "replay", agent, "--steps", 10, "--json").json();
    assertThat(replay.getInt("steps")).isEqualTo(100_000);
    assertThat(replay.getObject("series").getArray("angle1")).hasSize(11);
    assertThat(Run.ok("dynamics", "simulate", agent, "--start", "angle1=0.6").err())
        .contains("episode ended");
  }
}
