package dev.backprop.dynamics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.dynamics.Stepping.Integrator;
import dev.backprop.dynamics.Stepping.Update;
import java.util.List;
import org.junit.jupiter.api.Test;

class SimulationTest {
  private static final Variable X = new Variable("x", 1, -2, 2);

  private static Dynamics flow(Equations.Formula formula) {
    return Dynamics.of(Equations.continuous(formula, X));
  }

  @Test
  void aStepThatOutrunsATimeConstantIsDivided() {
    Stepping coarse = Stepping.DEFAULTS.withIntegrator(Integrator.EULER).withStep(0.1);
    Circuit stiff = Circuit.parse("neurons 2\ntau 0.001 1\ninput 3 0\n0 0\n0 0");
    Trajectory run = Dynamics.of(stiff).stepping(coarse).simulate(1);
    assertThat(run.step()).isCloseTo(0.0005, within(1e-5));
    assertThat(run.size()).isEqualTo(11);
    assertThat(run.lastState()[0]).isCloseTo(3, within(1e-9));

    Dynamics undeclared = flow((x, p, rate) -> rate[0] = -1000 * x[0]).stepping(coarse);
    assertThat(undeclared.simulate(1).lastState()[0]).isCloseTo(0, within(1e-9));
  }

  @Test
  void aSystemTooStiffForAnyStepIsRefusedQuickly() {
    Dynamics stiff = Dynamics.of(Circuit.parse("neurons 2\ntau 1e-9 1\ninput 3 1\n0 1\n1 0"));
    assertThatThrownBy(stiff::simulate).hasMessageContaining("too stiff");
    assertThatThrownBy(stiff.stepping(Stepping.DEFAULTS.withStep(0.1))::simulate)
        .hasMessageContaining("fastest time constant is 1.00e-09");
  }

  @Test
  void eachFixedStepMethodHasItsOrder() {
    assertThat(errorRatio(Integrator.EULER)).isCloseTo(2, within(0.1));
    assertThat(errorRatio(Integrator.MIDPOINT)).isCloseTo(4, within(0.2));
    assertThat(errorRatio(Integrator.RK4)).isCloseTo(16, within(1.0));
  }

  private static double errorRatio(Integrator method) {
    Dynamics decay = flow((x, p, rate) -> rate[0] = -x[0]);
    Stepping stepping = Stepping.DEFAULTS.withIntegrator(method);
    return (decay.stepping(stepping.withStep(0.1)).simulate(1).lastState()[0] - Math.exp(-1))
        / (decay.stepping(stepping.withStep(0.05)).simulate(1).lastState()[0] - Math.exp(-1));
  }

  @Test
  void noiseSpreadsAlikeAtAnyStep() {
    for (double step : new double[] {0.25, 0.02}) {
      Stepping noisy =
          Stepping.DEFAULTS.withIntegrator(Integrator.EULER).withStep(step).withNoise(0.5);
      double[] walk =
          flow((x, p, rate) -> rate[0] = 0)
              .stepping(noisy)
              .simulate(3000, 1, List.of())
              .column("x");
      double squares = 0;
      for (int t = 1; t < walk.length; t++) {
        squares += (walk[t] - walk[t - 1]) * (walk[t] - walk[t - 1]);
      }
      assertThat(squares / 3000).isCloseTo(0.25, within(0.025));
    }
  }

  @Test
  void aBlowUpIsReportedWithItsTime() {
    Dynamics square = flow((x, p, rate) -> rate[0] = x[0] * x[0]); // x = 1 / (1 - t)
    assertBlowsUp(square, 1, 1e-6);
    assertBlowsUp(square.stepping(Stepping.DEFAULTS.withStep(0.001)), 1, 0.01);
    assertBlowsUp(flow((x, p, rate) -> rate[0] = x[0] > 0 ? -1 : Double.NaN), 1, 1e-6);
    assertBlowsUp(Dynamics.of(Equations.discrete((x, p, next) -> next[0] = 1e30 * x[0], X)), 4, 0);
    assertThat(square.attractor().kind()).isEqualTo(Attractor.Kind.BLOW_UP);
    assertThatThrownBy(square::lyapunov).isInstanceOf(BlowUpException.class);
  }

  private static void assertBlowsUp(Dynamics dynamics, double time, double tolerance) {
    assertThatThrownBy(() -> dynamics.simulate(5))
        .hasMessageContaining("blew up at time")
        .isInstanceOfSatisfying(
            BlowUpException.class, e -> assertThat(e.time()).isCloseTo(time, within(tolerance)));
  }

  @Test
  void changesTakeEffectAtTheirTimesEvenBetweenRows() {
    Equations ramp = Equations.continuous((x, p, rate) -> rate[0] = p[0], X).parameter("slope", 0);
    List<Change> pulse =
        List.of(
            new Change(1.75, "slope", 0), new Change(1.25, "SLOPE", 2), new Change(3, "slope", 1));
    Trajectory run = Dynamics.of(ramp).simulate(4.5, 1, pulse);
    assertThat(run.times()).containsExactly(0, 1, 2, 3, 4, 4.5);
    assertThat(run.column("x")).containsExactly(new double[] {1, 1, 2, 2, 3, 3.5}, within(1e-12));
  }

  @Test
  void aSeedGivesTheSameResultsOnAnyNumberOfThreads() {
    Dynamics lorenz = Dynamics.of(Examples.lorenz()).seed(5);
    assertThat(lorenz.threads(1).fixedPoints(40))
        .hasSize(3)
        .isEqualTo(lorenz.threads(3).fixedPoints(40));
    Dynamics noisy = lorenz.stepping(Stepping.DEFAULTS.withNoise(1));
    assertThat(noisy.threads(1).runs(3, 1, 1).get(2).lastState())
        .isEqualTo(noisy.threads(3).runs(3, 1, 1).get(2).lastState())
        .isNotEqualTo(noisy.seed(6).runs(3, 1, 1).get(2).lastState());
  }

  @Test
  void settingsThatCannotApplyAreRefused() {
    Dynamics map = Dynamics.of(Examples.logistic());
    Dynamics lorenz = Dynamics.of(Examples.lorenz());
    assertThatThrownBy(() -> map.simulate(2.5)).hasMessageContaining("whole");
    assertThatThrownBy(() -> map.simulate(1e12)).hasMessageContaining("limit");
    assertThatThrownBy(() -> map.stepping(Stepping.DEFAULTS.withStep(1)))
        .hasMessageContaining("continuous");
    assertThatThrownBy(() -> lorenz.stepping(Stepping.DEFAULTS.withUpdate(Update.IN_ORDER)))
        .hasMessageContaining("discrete");
    assertThatThrownBy(lorenz.stepping(Stepping.DEFAULTS.withNoise(1))::lyapunov)
        .hasMessageContaining("noise");
    assertThatThrownBy(() -> Examples.lorenz().with("r", 1))
        .hasMessageContaining("sigma, rho, beta");
  }
}
