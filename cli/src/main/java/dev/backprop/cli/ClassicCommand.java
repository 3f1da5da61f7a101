package dev.backprop.cli;

import static dev.backprop.util.Checks.require;

import dev.backprop.kernel.Precision;
import dev.backprop.model.Classic;
import dev.backprop.model.Curves;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.net.Init;
import dev.backprop.net.Samples;
import dev.backprop.train.Result;
import dev.backprop.train.Stop;
import dev.backprop.util.BadInputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "classic",
    description = "Runs the textbook softmax network on a folder of four text files.")
final class ClassicCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description =
          "Holds train-inputs.txt, train-targets.txt, test-inputs.txt and test-targets.txt (default: the working folder).")
  private Path folder = Path.of("");

  @Option(names = "--hidden", paramLabel = "N", description = "The hidden units (default: 5).")
  private int hidden = Classic.HIDDEN;

  @Option(
      names = {"--init-sd", "--sd"},
      paramLabel = "X",
      description = "The standard deviation of the first weights (default: 0.01).")
  private double deviation = Classic.DEVIATION;

  @Option(
      names = "--rate",
      paramLabel = "X",
      description = "The learning rate (default: 0.005, or 1 / cases if that is less).")
  private @Nullable Double givenRate;

  @Option(names = "--epochs", paramLabel = "N", description = "The steps to take (default: 1000).")
  private int epochs = Classic.EPOCHS;

  @Option(
      names = "--log-every",
      paramLabel = "N",
      description = "The epochs between log lines (default: 10; 0 is never).")
  private int logEvery = 10;

  @Option(
      names = "--weights-every",
      paramLabel = "N",
      description = "Print the weights every N epochs, such as 500 (default: never).")
  private int weightsEvery;

  @Option(
      names = "--initial-weights",
      paramLabel = "FILE",
      description = "Start from the weights in this JSON file.")
  private @Nullable Path initialWeights;

  @Option(
      names = "--final-weights",
      paramLabel = "FILE",
      description = "Write the last weights as JSON.")
  private @Nullable OutputFile finalWeights;

  @Option(names = "--out", paramLabel = "MODEL", description = "Save the network as a model.")
  private @Nullable OutputFile out;

  @Mixin private ReportOption report = new ReportOption();
  @Mixin private RunOptions run = new RunOptions();

  @Override
  void run() throws IOException {
    require(logEvery >= 0, "--log-every must not be negative", logEvery);
    require(weightsEvery >= 0, "--weights-every must not be negative", weightsEvery);
    ClassicFiles files = new ClassicFiles(folder);
    for (OutputFile output : new @Nullable OutputFile[] {finalWeights, out, report.file()}) {
      if (output != null) {
        output.requireApartFrom(files.paths());
      }
    }
    Samples trainCases = files.train();
    Samples testCases = files.test(trainCases);
    ClassicWeights given = initialWeights == null ? null : ClassicWeights.read(initialWeights);
    int units = given == null || parsed().hasMatchedOption("--hidden") ? hidden : given.hidden();
    Classic train = new Classic(trainCases, units, run.threads());
    Classic test = new Classic(testCases, units, run.threads());
    double rate = givenRate == null ? train.defaultRate() : givenRate;
    double[] first =
        given == null
            ? Init.gaussian(deviation).draw(train.network(), run.seed())
            : given.flatten(train.network());

    var training = train.training(rate, epochs);
    PrintWriter text = json ? new PrintWriter(Writer.nullWriter()) : out();
    ClassicLog log = new ClassicLog(text, train, test, logEvery, weightsEvery);
    log.settings(units, deviation, rate);
    Result result = training.listener(log).run(first);
    if (result.stop() == Stop.DIVERGED) {
      throw new BadInputException(
          "training diverged at epoch " + result.epochs() + "; try a lower --rate");
    }
    double[] weights = result.lastWeights();
    Curves curves = Curves.of(result.history(), result.epochs(), result.stop(), 1);
    Model model = model(train, weights, rate, curves);
    if (finalWeights != null) {
      finalWeights.write(ClassicWeights.json(train.network(), weights));
    }
    if (out != null) {
      model.save(out.path());
    }
    report.write(this, () -> ClassicReport.of(model, trainCases, testCases));
    if (json) {
      printResult(train.tally(weights), test.tally(weights), testCases.count(), rate, log);
    } else {
      log.cases(testCases.targets(), test.outputs(weights));
    }
  }

  private Model model(Classic train, double[] weights, double rate, Curves curves) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("trainer", "traingd");
    settings.put("loss", "cross-entropy");
    settings.put("rate", Double.toString(rate));
    settings.put("seed", Long.toString(run.seed()));
    return Model.of(train.network(), weights, Precision.FLOAT64)
        .withProvenance(Provenance.NONE.withSettings(settings).withCurves(curves));
  }

  private void printResult(
      Classic.Tally train, Classic.Tally test, int testCases, double rate, ClassicLog log) {
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("rate", rate);
    result.put("epochs", epochs);
    result.putAll(ClassicLog.figures(train, test));
    result.put("testCases", testCases);
    result.put("accuracy", 1 - test.errors() / (double) testCases);
    result.put("log", log.lines());
    printJson(result);
  }
}
