package dev.backprop.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backprop.util.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainerTest {
  @Test
  void namesAreFoundAsPeopleTypeThem() {
    assertThat(Trainer.named(" TrainLM ")).isEqualTo(Trainer.LM);
    assertThat(Trainer.named("CMA-ES")).isEqualTo(Trainer.CMAES);
    assertThat(Trainer.named("L-BFGS")).isEqualTo(Trainer.LBFGS);
    assertThat(Trainer.LM.set("Max-Fail", " 1e2").get(Parameter.PATIENCE)).isEqualTo(100);
    assertThat(Trainer.CGF.set("searchFcn", "srchbac").get(Parameter.SEARCH))
        .isEqualTo(StepRule.BACKTRACK);
    assertThat(Trainer.GD.set("lr", "0.5").set("rate", "Auto")).isEqualTo(Trainer.GD);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "trainxx | epochs | 1 | unknown trainer 'trainxx'; choose one of [traingd,",
        "trainlm | rate | 1 | trainlm has no parameter 'rate'; it has [epochs,",
        "adam | rate | NaN | rate must be a number",
        "adam | rate | 0,5 | rate must be a number, such as 0.5",
        "trainlm | mu | auto | mu must be a number",
        "adam | rate | -1 | rate must be finite and above 0, but was -1",
        "adam | rate | inf | rate must be finite",
        "adam | batch | 2.5 | batch must be a whole number",
        "adam | epochs | 1e999999999 | epochs must be a whole number",
        "adam | momentum | 1 | momentum must be at least 0 and below 1",
        "adam | schedule | sine | schedule must be one of [constant, cosine,",
        "adam | shuffle | maybe | shuffle must be true or false",
        "trainlm | mu_inc | 1 | mu_inc must be finite and at least 1.01"
      })
  void aBadSettingIsNamed(String trainer, String name, String value, String message) {
    assertThatThrownBy(() -> Trainer.named(trainer).set(name, value))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aTypedNaNIsRefused() {
    assertThatThrownBy(() -> Trainer.GD.with(Parameter.RATE, Double.NaN))
        .hasMessage("rate must be finite and above 0, but was NaN");
  }

  @Test
  void aFitnessIsOfferedTheTrainersThatNeedNoGradient() {
    assertThat(Trainer.named("breed", Objective.class)).isEqualTo(Trainer.BREED);
    assertThatThrownBy(() -> Trainer.named("trainlm", Objective.class))
        .hasMessageEndingWith("choose one of [breed, cmaes]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"trainlm", "trainbr", "trainbfg"})
  void tooManyWeightsAreRefusedBeforeAnyEvaluation(String name) {
    LeastSquares huge =
        LeastSquares.of(
            50_000,
            1,
            (w, i) -> {
              throw new AssertionError("evaluated");
            });
    assertThatThrownBy(() -> Training.of(Trainer.named(name), huge).run(new double[50_000]))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("50,000 weights", "GB", "lbfgs");
  }
}
