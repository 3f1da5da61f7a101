package dev.backprop.cli;

import dev.backprop.io.FastaReader;
import dev.backprop.model.Model;
import dev.backprop.model.SiteScanner;
import dev.backprop.model.SiteScanner.Query;
import dev.backprop.model.SiteScanner.Site;
import dev.backprop.util.Figures;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "scan", description = "Finds splice sites on both strands of a FASTA file, as BED.")
final class ScanCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A classifier of windows of DNA.")
  private Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "FASTA",
      description = "The sequences, or - for standard input.")
  private Path fasta = Path.of("");

  @Option(
      names = "--threshold",
      paramLabel = "P",
      description = "The least probability of a site (default: 0.9).")
  private @Nullable Double threshold;

  @Option(
      names = "--background",
      paramLabel = "LABEL",
      description = "The class that is no site (default: the commonest in training).")
  private @Nullable String background;

  @Option(
      names = "--offset",
      paramLabel = "N",
      description = "How many of a window's bases lie before its site (default: half).")
  private @Nullable Integer offset;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the BED lines here.")
  private @Nullable OutputFile file;

  @Mixin private RunOptions run = new RunOptions();

  private final Map<String, Long> sites = new TreeMap<>();
  private long sequences;
  private long bases;

  @Override
  void run() {
    if (json && file == null) {
      throw usage("--json prints the counts, so give --out for the sites");
    }
    Model model = Model.load(modelFile);
    Query usual = Query.usual(model);
    Query query =
        new Query(
            background == null ? usual.background() : background,
            threshold == null ? usual.threshold() : threshold,
            offset == null ? usual.offset() : offset);
    SiteScanner scanner = new SiteScanner(model, query, run.threads());
    if (file == null) {
      scan(scanner, out());
    } else {
      file.print(writer -> scan(scanner, writer));
    }
    if (json) {
      printJson(new TreeMap<>(Map.of("sequences", sequences, "bases", bases, "sites", sites)));
    } else {
      note(
          "%s in %s of %s; the class '%s' is taken as no site"
              .formatted(
                  Figures.count(sites.values().stream().mapToLong(count -> count).sum(), "site"),
                  Figures.count(bases, "base"),
                  Figures.count(sequences, "sequence"),
                  query.background()));
    }
  }

  private void scan(SiteScanner scanner, PrintWriter bed) {
    try (FastaReader reader =
        ReadFlags.isStandardInput(fasta)
            ? FastaReader.open(terminal().in(), "standard input")
            : FastaReader.open(fasta)) {
      // Once nobody reads the output, as after 'head', there is no need to go on.
      SiteScanner.Bases source =
          (masks, at, count) -> bed.checkError() ? 0 : reader.read(masks, at, count);
      while (!bed.checkError() && reader.next()) {
        sequences++;
        String name = reader.name().isEmpty() ? "sequence" + sequences : reader.name();
        bases += scanner.scan(source, site -> write(bed, name, site));
      }
    }
  }

  /** A line spans the two bases beside the boundary. */
  private void write(PrintWriter bed, String sequence, Site site) {
    sites.merge(site.label(), 1L, Long::sum);
    bed.print(
        String.join(
                "\t",
                sequence,
                Long.toString(site.position() - 1),
                Long.toString(site.position() + 1),
                site.label().replaceAll("\\s", "_"),
                Long.toString(Math.round(1000 * site.probability())),
                site.forward() ? "+" : "-")
            + "\n");
  }
}
