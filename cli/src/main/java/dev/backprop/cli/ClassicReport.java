package dev.backprop.cli;

import dev.backprop.data.Column;
import dev.backprop.data.Decoding;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.model.Classic;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.net.Samples;
import dev.backprop.report.Report;
import dev.backprop.util.Naming;
import java.util.List;
import java.util.stream.IntStream;

/** The report of {@code classic}, which reads its one-of-K targets as classes numbered from 1. */
final class ClassicReport {
  private static final String TARGET = "class";

  private ClassicReport() {}

  static Report of(Model bare, Samples train, Samples test) {
    Member net = bare.members().get(0);
    List<String> labels = Naming.numbered("", net.network().outputs());
    Decoding classes = Decoding.of(List.of(new LabelDecoder(TARGET, labels)));
    Model model =
        Model.of(Member.of(net.encoding(), net.network(), net.weights(), net.precision(), classes));
    Provenance run =
        bare.provenance().withScores(Provenance.TRAINING, model.evaluate(table(model, train)));
    return Report.of(model.withProvenance(run), Provenance.TEST, table(model, test));
  }

  private static Table table(Model model, Samples cases) {
    double[][] inputs =
        IntStream.range(0, cases.count()).mapToObj(cases.inputs()::row).toArray(double[][]::new);
    String[] classes =
        IntStream.range(0, cases.count())
            .mapToObj(row -> Integer.toString(Classic.guess(cases.targets().row(row)) + 1))
            .toArray(String[]::new);
    return Table.ofRows(model.inputs(), inputs).with(Column.categories(TARGET, classes));
  }
}
