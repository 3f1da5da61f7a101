package dev.backprop.toolbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DynamicNetsTest {
  private static final int STEPS = 120;
  private static final List<Integer> TWO = List.of(1, 2);

  private final Toolbox toolbox = new Toolbox();
  private final Signals x;
  private final Signals t;

  /** Two runs of a plant, side by side. */
  DynamicNetsTest() {
    Random random = new Random(2);
    Matrix u = Matrix.of(1, 2 * STEPS, (row, at) -> 4 * random.nextDouble());
    double[] y = new double[2 * STEPS];
    for (int at = 2; at < y.length; at++) {
      y[at] = 0.5 * y[at - 2] + Math.sin(u.get(at - 2));
    }
    x = new Signals(List.of(u), STEPS, 2);
    t = new Signals(List.of(Matrix.row(y)), STEPS, 2);
  }

  private Net narx() {
    Net net = toolbox.narxnet(TWO, List.of(1, 3), 4).trainParam("epochs", 30);
    return toolbox.train(net, toolbox.preparets(net, x, t)).net();
  }

  private double[] outputs(Net net, NetData batch) {
    return toolbox.sim(net, batch).y().matrix().values();
  }

  @ParameterizedTest
  @ValueSource(strings = {"timedelay", "narx", "closed", "layrec", "elman"})
  void eachKindLearnsThePlantAndRecordsItsTrueError(String kind) {
    Net net =
        switch (kind) {
          case "timedelay" -> toolbox.timedelaynet(List.of(1, 2, 3, 4), 5);
          case "narx" -> toolbox.narxnet(TWO, TWO, 4);
          case "closed" -> toolbox.closeloop(narx());
          case "layrec" -> toolbox.layrecnet(TWO, 4);
          default -> toolbox.elmannet(TWO, 4).trainFcn("trainrp");
        };
    NetData batch = toolbox.preparets(net, x, t);
    Trained trained = toolbox.train(net.trainParam("epochs", 25).trainParam("max_fail", 25), batch);

    Matrix mask = trained.tr().masks().get(0);
    Matrix seen =
        Matrix.of(1, mask.columns(), (row, at) -> mask.get(at) * batch.t().get(0).get(at));
    double error = toolbox.perform(trained.net(), seen, Matrix.row(outputs(trained.net(), batch)));
    assertThat(trained.tr().best("perf")).isCloseTo(error, within(1e-10));
    assertThat(error).isLessThan(kind.equals("elman") ? trained.tr().get("perf")[0] : 0.15);
  }

  @Test
  void anOpenLoopIsItsFormula() {
    Net net = narx();
    Matrix u = net.inputs().get(0).apply(x.get(0));
    Matrix y = net.output().apply(t.get(0));
    double sum = net.b(1).get(0);
    for (int unit = 0; unit < 4; unit++) {
      // The first output is that of step 3 in the first run, which is column 6.
      double n = net.b(0).get(unit);
      n += net.iw(0, 0).get(unit, 0) * u.get(4) + net.iw(0, 0).get(unit, 1) * u.get(2);
      n += net.iw(0, 1).get(unit, 0) * y.get(4) + net.iw(0, 1).get(unit, 1) * y.get(0);
      sum += net.lw(1, 0).get(unit) * Math.tanh(n);
    }
    assertThat(outputs(net, toolbox.preparets(net, x, t))[0])
        .isCloseTo(net.output().reverse(Matrix.row(sum)).get(0), within(1e-12));
  }

  @Test
  void aClosedLoopIsTheOpenOneFedItsOwnOutputs() {
    Net open = narx();
    Net closed = toolbox.closeloop(open);
    double[] free = outputs(closed, toolbox.preparets(closed, x, t));
    Signals own = t.with(List.of(Matrix.beside(List.of(t.steps(0, 3).get(0), Matrix.row(free)))));
    assertThat(outputs(open, toolbox.preparets(open, x, own))).containsExactly(free, within(1e-12));
    assertThat(toolbox.openloop(closed)).isEqualTo(open);
  }

  @Test
  void closingTheLoopCarriesTheStatesOver() {
    Net open = narx();
    Net closed = toolbox.closeloop(open);
    Simulated known = toolbox.sim(open, toolbox.preparets(open, x.steps(0, 50), t.steps(0, 50)));
    NetData states = toolbox.closeloop(open, known.xf(), known.af());
    assertThat(outputs(closed, states.withInputs(x.steps(50, STEPS))))
        .containsExactly(
            outputs(closed, toolbox.preparets(closed, x.steps(47, STEPS), t.steps(47, STEPS))),
            within(1e-12));
    assertThat(toolbox.openloop(closed, states.xi(), states.ai()).xi().get(1).values())
        .containsExactly(known.xf().get(1).values(), within(1e-12));
  }

  @Test
  void aRunGoesOnFromItsFinalStatesEvenAfterOneStep() {
    Net net = toolbox.configure(toolbox.layrecnet(TWO, 3, 2), NetData.of(x, t));
    double[] whole = outputs(net, NetData.of(x.steps(0, 6), Signals.NONE));
    NetData batch = NetData.of(Signals.NONE, Signals.NONE);
    for (int step = 0; step < 6; step++) {
      Simulated run = toolbox.sim(net, batch.withInputs(x.steps(step, step + 1)));
      assertThat(run.y().get(0).get(1)).isCloseTo(whole[2 * step + 1], within(1e-12));
      batch = new NetData(Signals.NONE, run.xf(), run.af(), Signals.NONE, Signals.NONE);
    }
  }

  @Test
  void removingADelayGivesTheSameValuesSooner() {
    Net net = narx();
    Net early = toolbox.removedelay(net, 1);
    NetData batch = toolbox.preparets(early, x, t);
    Signals y = toolbox.sim(early, batch).y();
    assertThat(y.steps(0, y.steps() - 1).matrix().values())
        .containsExactly(outputs(net, toolbox.preparets(net, x, t)), within(1e-12));
    assertThat(batch.t().get(0, 0)).isEqualTo(t.get(0, 3));
    assertThat(batch.t().get(0, y.steps() - 1).get(0)).isNaN();
    assertThatThrownBy(() -> toolbox.removedelay(early, 1)).hasMessageContaining("input delay");
  }

  @Test
  void aClosedNarNetForecastsWithNoInput() {
    Signals wave = Signals.sequence(Matrix.of(1, 100, (row, at) -> Math.sin(at / 3.0)));
    Net net = toolbox.narnet(TWO, 3).trainParam("epochs", 50);
    NetData past = toolbox.preparets(net, Signals.NONE, wave.steps(0, 90));
    net = toolbox.train(net, past).net();
    Simulated known = toolbox.sim(net, past);
    NetData future = toolbox.closeloop(net, known.xf(), known.af()).withInputs(Signals.blank(10));
    assertThat(outputs(toolbox.closeloop(net), future))
        .containsExactly(wave.steps(90, 100).matrix().values(), within(0.02));
  }

  @Test
  void aMissingInputSpoilsOnlyTheStepsThatReadIt() {
    Net net = toolbox.configure(toolbox.timedelaynet(TWO, 2), NetData.of(x, t));
    Signals gappy = Signals.sequence(Matrix.row(1, Double.NaN, 1, 1, 1));
    double[] y = outputs(net, NetData.of(gappy, Signals.NONE));
    assertThat(Arrays.stream(y).mapToObj(Double::isNaN))
        .containsExactly(false, false, true, true, false);
  }
}
