package dev.backprop.dynamics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.dynamics.Bifurcations.Kind;
import dev.backprop.dynamics.Stepping.Update;
import dev.backprop.kernel.Rng;
import dev.backprop.testing.Outside;
import dev.backprop.util.Vectors;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KnownAnswersTest {
  /** From SciPy's DOP853, as {@link #theOscillatorsPeriodIsWhatSciPyFinds} computes it. */
  private static final double OSCILLATOR_PERIOD = 28.9999078995;

  @Test
  void theLogisticMapRestsAtOneLessOneOverR() {
    List<FixedPoint> points = Dynamics.of(Examples.logistic().with("r", 2.5)).fixedPoints();
    assertThat(points)
        .extracting(FixedPoint::stability)
        .containsExactly(Stability.STABLE, Stability.UNSTABLE);
    assertThat(points.get(0).state().get(0)).isCloseTo(1 - 1 / 2.5, within(1e-12));
    assertThat(points.get(0).eigenvalues().get(0).real()).isCloseTo(2 - 2.5, within(1e-8));
    assertThat(points.get(1).state().get(0)).isCloseTo(0, within(1e-12));
  }

  @Test
  void theLogisticMapDoublesItsPeriodAtThreeAndAtOnePlusRootSix() {
    Bifurcations sweep = Dynamics.of(Examples.logistic()).sweep("r", 2.5, 3.56, 54, "x", 4000);
    assertThat(sweep.points())
        .extracting(Bifurcations.Point::kind, Bifurcations.Point::period)
        .containsExactly(
            tuple(Kind.PERIOD_DOUBLING, 1),
            tuple(Kind.PERIOD_DOUBLING, 2),
            tuple(Kind.PERIOD_DOUBLING, 4));
    assertThat(sweep.points().get(0).parameter()).isCloseTo(3, within(1e-8));
    assertThat(sweep.points().get(1).parameter()).isCloseTo(1 + Math.sqrt(6), within(1e-8));
    assertThat(sweep.slices().get(50).visited()).hasSize(4); // r = 3.5
  }

  @Test
  void theLogisticMapsTwoCycleHasItsMultiplier() {
    Attractor cycle = Dynamics.of(Examples.logistic().with("r", 3.3)).attractor();
    assertThat(cycle.period()).isEqualTo(2);
    assertThat(cycle.eigenvalues().get(0).real()).isCloseTo(4 + 2 * 3.3 - 3.3 * 3.3, within(1e-6));
    assertThat(Dynamics.of(Examples.logistic().with("r", 2.99)).attractor().kind())
        .isEqualTo(Attractor.Kind.FIXED_POINT);
  }

  @Test
  void theLogisticMapsExponentAtFourIsLnTwo() {
    Dynamics chaos = Dynamics.of(Examples.logistic().with("r", 4));
    assertThat(chaos.lyapunov().largest()).isCloseTo(Math.log(2), within(1e-3));
    assertThat(chaos.attractor().kind()).isEqualTo(Attractor.Kind.IRREGULAR);
  }

  @Test
  void theProjectileFollowsItsClosedForm() {
    double drag = 0.3;
    Trajectory free = Dynamics.of(Examples.projectile()).simulate();
    Trajectory dragged = Dynamics.of(Examples.projectile().with("drag", drag)).simulate();
    assertThat(free.size()).isEqualTo(2001);
    for (int row = 0; row < free.size(); row++) {
      double t = free.time(row);
      assertThat(free.state(row))
          .containsExactly(
              new double[] {20 * t, 19.62 * t - 9.81 * t * t / 2, 20, 19.62 - 9.81 * t},
              within(1e-9));
      double reach = -Math.expm1(-drag * t) / drag;
      assertThat(dragged.state(row)[1])
          .isCloseTo((19.62 + 9.81 / drag) * reach - 9.81 * t / drag, within(1e-6));
    }
  }

  @Test
  void aPopulationFollowsTheLogisticCurve() {
    Trajectory run = Dynamics.of(Examples.population()).simulate(20);
    assertThat(run.lastState()[0]).isCloseTo(1000 / (1 + 99 * Math.exp(-5)), within(1e-5));
  }

  @Test
  void lorenzsExponentsAreThePublishedOnes() {
    List<Double> exponents = Dynamics.of(Examples.lorenz()).lyapunov(3, 1500).exponents();
    assertThat(exponents.get(0)).isCloseTo(0.906, within(0.02));
    assertThat(exponents.get(1)).isCloseTo(0, within(0.01));
    double trace = -(10 + 1 + 8.0 / 3);
    assertThat(exponents.get(0) + exponents.get(1) + exponents.get(2))
        .isCloseTo(trace, within(1e-4));
  }

  @Test
  void lorenzHasAPitchforkAndAHopfPoint() {
    Bifurcations sweep = Dynamics.of(Examples.lorenz()).sweep("rho", 0.3, 27.3, 10, "x", 5);
    assertThat(sweep.points())
        .extracting(Bifurcations.Point::kind)
        .containsExactly(Kind.BRANCH, Kind.HOPF);
    assertThat(sweep.points().get(0).parameter()).isCloseTo(1, within(1e-6));
    assertThat(sweep.points().get(1).parameter()).isCloseTo(470.0 / 19, within(1e-6));
  }

  @Test
  void branchesThatCrossAreLocatedWhereverTheValuesFall() {
    for (int count : new int[] {4, 7, 10, 17, 30}) {
      Bifurcations sweep =
          Dynamics.of(Examples.predatorPrey()).sweep("capacity", 0.5, 5, count, "prey", 1);
      assertThat(sweep.points())
          .extracting(Bifurcations.Point::kind)
          .containsExactly(Kind.BRANCH, Kind.HOPF);
      assertThat(sweep.points().get(0).parameter()).isCloseTo(1, within(1e-6));
      assertThat(sweep.points().get(1).parameter()).isCloseTo(3, within(1e-6));
    }
  }

  @Test
  void aSelfExcitedNeuronIsBistableBetweenTwoFolds() {
    Circuit neuron = Circuit.parse("from A 8\nbias -4");
    Bifurcations sweep = Dynamics.of(neuron).sweep("input:A", -3, 3, 14, "A.output", 100);
    // At a fold 8 f (1 - f) = 1, and the input is x - 8 f.
    double f = (1 - Math.sqrt(0.5)) / 2;
    double fold = Math.log(f / (1 - f)) + 4 - 8 * f;
    assertThat(sweep.points())
        .extracting(Bifurcations.Point::kind)
        .containsExactly(Kind.FOLD, Kind.FOLD);
    assertThat(sweep.points().get(0).parameter()).isCloseTo(-fold, within(1e-7));
    assertThat(sweep.points().get(1).parameter()).isCloseTo(fold, within(1e-7));
    assertThat(sweep.points().get(1).value()).isCloseTo(f, within(1e-4));
    assertThat(sweep.slices().get(7).fixedPoints()).hasSize(3);

    Basins basins = Dynamics.of(neuron).basins(List.of(), 20, 100);
    assertThat(basins.attractors()).hasSize(2);
    assertThat(basins.starts())
        .allMatch(start -> start.attractor() == (start.position().get(0) < 4 ? 0 : 1));
  }

  @Test
  void hopfieldsEnergyNeverRisesUnderAsynchronousUpdates() {
    Rng random = new Rng(3);
    for (int trial = 0; trial < 20; trial++) {
      Circuit net =
          Circuit.parse(
              signs("pattern", random)
                  + signs("pattern", random)
                  + signs("pattern", random)
                  + signs("pattern", random)
                  + signs("start", random));
      for (Update order : List.of(Update.IN_ORDER, Update.RANDOM_ORDER)) {
        Trajectory run =
            Dynamics.of(net).stepping(Stepping.DEFAULTS.withUpdate(order)).simulate(12);
        double[] energy = run.column("energy");
        for (int step = 1; step < energy.length; step++) {
          assertThat(energy[step]).isLessThanOrEqualTo(energy[step - 1]);
        }
        assertThat(energy[12]).isLessThan(energy[0]);
        assertThat(run.state(11)).isEqualTo(run.lastState());
      }
    }
  }

  private static String signs(String keyword, Rng random) {
    return random
        .ints(24, 0, 2)
        .mapToObj(bit -> " " + (2 * bit - 1))
        .collect(Collectors.joining("", keyword, "\n"));
  }

  @Test
  void synchronousUpdatesCanTrapAHopfieldNetInATwoCycle() {
    Dynamics net = Dynamics.of(Circuit.parse("pattern 1 -1\nstart 1 1"));
    assertThat(net.attractor().period()).isEqualTo(2);
    assertThat(net.stepping(Stepping.DEFAULTS.withUpdate(Update.IN_ORDER)).attractor().orbit())
        .containsExactly(List.of(-1.0, 1.0));
  }

  @Test
  void aHopfieldNetRecallsItsPattern() {
    assertThat(Dynamics.of(Examples.hopfield()).simulate(5).lastState())
        .containsExactly(1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1);
  }

  @Test
  void theOscillatorHasOneStableCycleAroundAnUnstablePoint() {
    Dynamics oscillator = Dynamics.of(Examples.oscillator());
    Attractor cycle = oscillator.attractor();
    assertThat(cycle.period()).isCloseTo(OSCILLATOR_PERIOD, within(1e-6));
    assertThat(cycle.stability()).isEqualTo(Stability.STABLE);
    assertThat(cycle.eigenvalues().get(0).real()).isCloseTo(1, within(1e-4));
    FixedPoint centre = oscillator.fixedPoints().get(0);
    assertThat(Vectors.array(centre.state()))
        .containsExactly(new double[] {2.75, 1.75}, within(1e-9));
    assertThat(centre.eigenvalues().get(0).real()).isCloseTo(0.125, within(1e-9));
    assertThat(centre.eigenvalues().get(0).imaginary()).isCloseTo(0.25, within(1e-9));
    assertThat(oscillator.basins(List.of(), 4, 250).attractors()).hasSize(1);
  }

  @Test
  void theOscillatorsPeriodIsWhatSciPyFinds(@TempDir Path folder) throws Exception {
    String script =
        """
        import numpy as np
        from scipy.integrate import solve_ivp
        from scipy.special import expit
        w, bias, tau = np.array([[4.5, 1], [-1, 4.5]]), np.array([-2.75, -1.75]), np.array([1, 1.5])
        def rising(t, x): return x[0] - 2.75
        rising.direction = 1
        for taus in (1, tau):
            run = solve_ivp(lambda t, x: (-x + w @ expit(x + bias)) / taus, (0, 600), [0, 0],
                            method="DOP853", rtol=1e-12, atol=1e-12, events=rising)
            print(np.diff(run.t_events[0])[-1])
        """;
    double[] periods =
        Outside.run(folder, Outside.python(), "-c", script)
            .lines()
            .mapToDouble(Double::parseDouble)
            .toArray();
    assertThat(periods[0]).isCloseTo(OSCILLATOR_PERIOD, within(1e-7));
    assertThat(Dynamics.of(Examples.oscillator().with("tau:B", 1.5)).attractor().period())
        .isCloseTo(periods[1], within(1e-6));
  }

  @Test
  void nullclinesLieWhereAVariableIsStill() {
    VectorField field = Dynamics.of(Examples.predatorPrey()).field(List.of(), 5);
    assertThat(field.arrows().get(24).position()).containsExactly(5.0, 4.0);
    assertThat(field.arrows().get(24).velocity().get(1)).isCloseTo(20.0 / 6 - 2, within(1e-12));
    assertThat(field.nullclines())
        .filteredOn(piece -> piece.variable().equals("predators"))
        .allMatch(piece -> Math.abs(piece.x1() - 1) < 1e-3 || piece.y1() == 0)
        .anyMatch(piece -> piece.y1() == 0 && piece.x1() < 0.5)
        .anyMatch(piece -> piece.y1() == 0 && piece.x1() > 4)
        .anyMatch(piece -> piece.y1() > 3.9);
    assertThat(field.nullclines())
        .filteredOn(piece -> piece.variable().equals("prey") && piece.x1() > 0 && piece.y1() > 0)
        .isNotEmpty()
        .allMatch(piece -> Math.abs(piece.y1() - (1 - piece.x1() / 4) * (1 + piece.x1())) < 0.05);
  }

  @Test
  void principalComponentsFindTheLineThatRunsLieOn() {
    Equations line =
        Equations.discrete(
            (x, p, next) -> {
              next[0] = -x[0];
              next[1] = -2 * x[0];
              next[2] = 7;
            },
            new Variable("a", 1, -1, 1),
            new Variable("b", 2, -2, 2),
            new Variable("c", 7, 0, 9));
    PrincipalView view = Dynamics.of(line).principalView(2, 1, 9, 1);
    assertThat(view.explained().get(0)).isCloseTo(1, within(1e-12));
    assertThat(view.project(line.start()))
        .containsExactly(new double[] {Math.sqrt(5), 0}, within(1e-12));
  }
}
