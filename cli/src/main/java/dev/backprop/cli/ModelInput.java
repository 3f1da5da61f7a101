package dev.backprop.cli;

import dev.backprop.model.Model;
import dev.backprop.series.Forecaster;
import dev.backprop.series.Plant;
import dev.backprop.series.SequenceModel;
import dev.backprop.util.BadInputException;
import java.nio.file.Path;

/** Loads the model of a command that answers row by row. */
final class ModelInput {
  private ModelInput() {}

  static Model load(Path file) {
    Model model = Model.load(file);
    if (model.section(Forecaster.SECTION).isPresent()) {
      throw new BadInputException(
          file + " is a forecaster; use it with: backprop forecast DATA --model " + file);
    }
    if (model.section(Plant.SECTION).isPresent()) {
      throw new BadInputException(
          file + " is a model of a plant; use it with: backprop simulate " + file + " DATA");
    }
    if (model.section(SequenceModel.SECTION).isPresent()) {
      throw new BadInputException(
          file + " reads sequences; use it with: backprop sequences DATA --model " + file);
    }
    return model;
  }
}
