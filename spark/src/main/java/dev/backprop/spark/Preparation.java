package dev.backprop.spark;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Column;
import dev.backprop.data.Decoder;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoder;
import dev.backprop.data.Encoding;
import dev.backprop.data.Kind;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.NumberDecoder;
import dev.backprop.data.Scaling;
import dev.backprop.data.Summary;
import dev.backprop.data.Words;
import dev.backprop.util.BadInputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** The rows of a fit with their statistics, and the encoders that follow from those. */
record Preparation(Source source, Survey survey) {
  /**
   * Surveys the training rows: once, or twice if some text turns out to be numbers, dates or DNA.
   *
   * @param declared the kind of each column for which it is not to be recognised
   */
  static Preparation of(
      Dataset<?> data, Roles roles, Map<String, Kind> declared, Consumer<String> notes) {
    Preparation prepared = surveyed(data, roles, declared);
    Map<String, Kind> kinds = new HashMap<>(declared);
    for (int i = 0; i < roles.inputs().size(); i++) {
      StructField input = roles.inputs().get(i);
      if (input.dataType().sameType(DataTypes.StringType) && !declared.containsKey(input.name())) {
        Kind kind = recognise(prepared.survey.summaries().get(i));
        if (kind != Kind.CATEGORY) {
          kinds.put(input.name(), kind);
          notes.accept(
              "the text in %s is read as %s values; for labels, list it in categoryCols"
                  .formatted(Words.quote(input.name()), kind));
        }
      }
    }
    if (prepared.survey.unlabelled > 0) {
      notes.accept("rows that have no target are left out: " + prepared.survey.unlabelled);
    }
    return kinds.equals(declared) ? prepared : surveyed(data, roles, kinds);
  }

  private static Preparation surveyed(Dataset<?> data, Roles roles, Map<String, Kind> kinds) {
    Source source = Source.of(data, roles, kinds);
    Survey survey = Survey.of(source.training().javaRDD(), source.layout());
    if (survey.rows == 0) {
      throw new BadInputException(
          "the DataFrame has no training row with a value of "
              + String.join(", ", roles.targets().stream().map(StructField::name).toList()));
    }
    return new Preparation(source, survey);
  }

  /** What a file's reader would make of a column with these distinct texts. */
  private static Kind recognise(Summary summary) {
    String[] texts = summary.labels().keySet().stream().sorted().toArray(String[]::new);
    Column column = Column.parse(summary.name(), texts);
    if (column.doubt().isPresent()) {
      throw new BadInputException(
          ("the text in column %s is mostly numbers or dates, but not all can be read in one way;"
                  + " cast it to the type that it should have, or list it in categoryCols")
              .formatted(Words.quote(summary.name())));
    }
    return texts.length == 0 ? Kind.CATEGORY : column.kind();
  }

  Encoding encoding(Scaling scaling) {
    List<Summary> inputs = survey.summaries().subList(0, source.layout().inputs());
    Encoding encoding = Encoding.of(inputs.stream().map(s -> Encoder.fit(s, scaling)).toList());
    if (encoding.width() == 0) {
      throw new BadInputException("no input column has values to learn from");
    }
    return encoding;
  }

  Decoding decoding(Scaling scaling) {
    Layout layout = source.layout();
    List<Summary> targets =
        survey.summaries().subList(layout.inputs(), layout.inputs() + layout.targets());
    Scaling linear = scaling.equals(Scaling.NONE) ? Scaling.NONE : Scaling.STANDARD;
    return Decoding.of(targets.stream().map(target -> decoder(target, linear)).toList());
  }

  private static Decoder decoder(Summary target, Scaling scaling) {
    if (target.kind() != Kind.CATEGORY) {
      return NumberDecoder.fit(target, scaling);
    }
    LabelDecoder labels = LabelDecoder.fit(target);
    if (labels.width() < 2) {
      throw new BadInputException(
          "the target %s is %s in every row, so there is nothing to learn"
              .formatted(target.name(), Words.quote(labels.labels().get(0))));
    }
    return labels;
  }

  /** The mean of the training rows' weights; NaN if they have none. */
  double meanWeight() {
    if (!source.layout().weighted()) {
      return Double.NaN;
    }
    double mean = survey.summaries().get(source.layout().columns() - 1).mean();
    require(mean > 0, "the weight of some training row must be above 0", "0 for all");
    return mean;
  }
}
