package dev.backprop.dynamics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.backprop.util.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CircuitTest {
  private static double[] at(DynamicalSystem system, double... state) {
    double[] result = new double[state.length];
    system.rule().apply(state, result);
    return result;
  }

  @Test
  void aContinuousCircuitFollowsItsEquation() {
    Circuit circuit =
        Circuit.parse(
                "activation tanh\ntau 0.5 4\nbias 0.1 0.2\ninput 1 2\nfrom A 3 4\nfrom B 5 6\nsensor light 7 8")
            .with("light", 0.5)
            .with("weight:b:a", -5);
    double a = Math.tanh(0.3 + 0.1);
    double b = Math.tanh(-0.6 + 0.2);
    assertThat(at(circuit, 0.3, -0.6))
        .containsExactly(
            new double[] {
              (-0.3 + 3 * a - 5 * b + 1 + 3.5) / 0.5, (0.6 + 4 * a + 6 * b + 2 + 4) / 4
            },
            within(1e-12));
  }

  @Test
  void aDiscreteCircuitFollowsItsEquation() {
    Circuit circuit = Circuit.parse("time discrete\nactivation tanh\nbias 0.1\nto A 1 2\nto B 3 4");
    assertThat(at(circuit, 0.3, -0.6))
        .containsExactly(new double[] {Math.tanh(0.4 - 1.2), Math.tanh(1 - 2.4)}, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFNeurons: A, B\r\n\r\nBIAS = -2.75, -1.75 # Beer\r\nFrom a: 4.5, -1\r\nfrom b: 1, 4.5\r\n",
        "bias;-2,75;-1,75\nfrom A;4,5;-1\nfrom B;1;4,5\n;;\n",
        "bias\t-2,75\t-1,75\nfrom\tA\t4,5\t-1\nfrom\tB\t1\t4,5\n",
        "bias,-2.75,-1.75,\nto,A,4.5,1\nto,B,-1,4.5",
        "% from MATLAB\nbias = [\u22122.75 -1.75];\nweights\n  4.5e0 1;\n -1 +4.5;",
        "bias -2.75 -1.75\n[[4.5, 1],\n [-1, 4.5]]"
      })
  void filesAsPeopleTypeThemMeanTheSame(String text) {
    assertThat(at(Circuit.parse(text), 1, 2)).isEqualTo(at(Examples.oscillator(), 1, 2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                         | must give its weights
          from A 1/to A 1            | in one way
          from A 1 2/from B 1        | line 2: expected 2 numbers
          from A 4,5 1/from B 1 2    | decimals with a point
          from A x                   | line 1: value 1, 'x'
          from A NaN                 | not a number
          neurons A/from B 1         | line 2: the neuron B is not among A
          neurons A/from A 1/from a 2| line 3: the neuron a has two lines
          1 2/3 4/5 6                | line 3: 2 neurons need 2 rows
          1 2/3 4/tau 1,5            | line 3: this could be one number or two
          1/tau 0                    | line 2: a time constant must be above 0
          1/time discrete/tau 2      | line 3: a discrete net has no time constants
          1/bias 1/bias 2            | line 3: line 2 has already set bias
          1/activation wiggle        | line 2: unknown activation
          1/colour red               | line 2: 'colour' is no keyword
          pattern 1 0                | only 1 and -1
          neurons 999999999/1        | 1 to 2000 neurons
          """)
  void aFaultIsNamedWithItsLine(String text, String message) {
    assertThatThrownBy(() -> Circuit.parse(text.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
