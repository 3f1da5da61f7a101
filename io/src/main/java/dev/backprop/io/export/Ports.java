package dev.backprop.io.export;

import dev.backprop.data.CategoryEncoder;
import dev.backprop.data.Decoder;
import dev.backprop.data.Encoder;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Schema;
import dev.backprop.model.Calibration;
import dev.backprop.model.Model;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What a program's inputs and outputs mean. The inputs are a raw row. The outputs are each target's
 * number or probabilities, and then the ends of each interval.
 *
 * @param targetWidth how many of the outputs are not the ends of intervals
 */
record Ports(
    List<Input> inputs,
    int inputWidth,
    List<Output> outputs,
    int targetWidth,
    List<Classes> classes,
    Markers markers) {
  /** A column, and where its numbers start in the inputs. The id is its name as an identifier. */
  record Input(Encoder encoder, String id, int at) {
    String name() {
      return encoder.column();
    }

    Kind kind() {
      return encoder.kind();
    }

    int width() {
      return encoder.rawWidth();
    }

    /** Whether the levels stay distinct in lower case, so that letter case can be disregarded. */
    boolean ignoresCase() {
      return levels().stream().map(level -> level.toLowerCase(Locale.ROOT)).distinct().count()
          == levels().size();
    }

    List<String> levels() {
      return encoder instanceof CategoryEncoder category ? category.levels() : List.of();
    }
  }

  /** One number. Its meaning is free of the user's text. */
  record Output(String name, String id, String meaning) {}

  /** A target that is a class, and where its probabilities start in the outputs. */
  record Classes(String name, String id, int at, List<String> labels) {}

  /** The ports of a model whose targets go by these names. */
  static Ports of(Model model, List<String> targets) {
    Identifiers inputIds = new Identifiers();
    List<Input> inputs = new ArrayList<>();
    for (Encoder encoder : model.encoding().encoders()) {
      String id = Identifiers.of(encoder.column(), "input_" + (inputs.size() + 1));
      inputs.add(new Input(encoder, inputIds.unique(id), model.encoding().rawStart(inputs.size())));
    }
    Identifiers ids = new Identifiers();
    List<Output> outputs = new ArrayList<>();
    List<Output> ends = new ArrayList<>();
    List<Classes> classes = new ArrayList<>();
    for (int target = 0; target < targets.size(); target++) {
      Decoder decoder = model.decoding().decoders().get(target);
      String name = targets.get(target);
      String id = ids.unique(Identifiers.of(name, "output_" + (target + 1)));
      if (decoder instanceof LabelDecoder labels) {
        classes.add(new Classes(name, id, outputs.size(), labels.labels()));
        for (String label : labels.labels()) {
          String both = Identifiers.of(id + "_" + label, id);
          outputs.add(new Output(name + "_" + label, ids.unique(both), "probability"));
        }
      } else {
        outputs.add(new Output(name, id, "prediction" + unit(model, name)));
      }
      Calibration.Interval interval = model.calibration().intervals().get(decoder.column());
      if (interval != null) {
        String of = " end of the " + Data.text(100 * interval.level(), true) + "% interval";
        ends.add(new Output(name + "_low", ids.unique(id + "_low"), "lower" + of));
        ends.add(new Output(name + "_high", ids.unique(id + "_high"), "upper" + of));
      }
    }
    int targetWidth = outputs.size();
    outputs.addAll(ends);
    return new Ports(
        inputs, model.encoding().rawWidth(), outputs, targetWidth, classes, Markers.of(model));
  }

  private static String unit(Model model, String target) {
    for (Schema.Field field : model.schema().fields()) {
      if (field.name().equals(target) && field.kind() == Kind.DATE) {
        return ", as seconds since 1970 began in UTC";
      }
      if (field.name().equals(target) && field.kind() == Kind.TIME) {
        return ", as seconds since midnight";
      }
    }
    return "";
  }

  boolean has(Kind kind) {
    return inputs.stream().anyMatch(input -> input.kind() == kind);
  }

  List<String> outputNames() {
    return outputs.stream().map(Output::name).toList();
  }
}
