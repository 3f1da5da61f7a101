package dev.backprop.io;

import dev.backprop.data.Dna;
import dev.backprop.data.DnaEncoder;
import dev.backprop.data.Kind;
import dev.backprop.data.Schema;
import dev.backprop.data.Table;
import dev.backprop.data.Words;
import java.util.List;

/** Reads FASTA as a table with a row for each sequence: its name, description and bases. */
final class FastaParser implements Parser {
  private final FastaReader reader;
  private final Source source;
  private final Columns columns;
  private final byte[] masks = new byte[DnaEncoder.MAX_LENGTH + 1];

  static Parser open(FastaReader reader, Source source, ReadOptions options) {
    return new FastaParser(reader, source, options);
  }

  private FastaParser(FastaReader reader, Source source, ReadOptions options) {
    this.reader = reader;
    this.source = source;
    String sequence = "sequence";
    for (Schema.Field field :
        options.schema == null ? List.<Schema.Field>of() : options.schema.fields()) {
      sequence = field.kind() == Kind.DNA ? field.name() : sequence;
    }
    List<String> names = List.of("name", "description", sequence);
    Kind[] kinds = {Kind.CATEGORY, Kind.CATEGORY, Kind.DNA};
    columns = new Columns(source, names, kinds, options, options.spelling);
  }

  @Override
  public Table read(long cells) {
    for (long size = 0; size < cells && reader.next(); ) {
      long line = reader.line();
      char[] letters = new char[reader.read(masks, 0, masks.length)];
      if (letters.length == masks.length) {
        throw source.error(
            line,
            Words.quote(reader.name())
                + " is past the limit of 100,000 bases in a table's row; scan it instead");
      }
      for (int i = 0; i < letters.length; i++) {
        letters[i] = Dna.letter(masks[i]);
      }
      columns.builders[0].add(reader.name(), line);
      columns.builders[1].add(reader.description(), line);
      columns.builders[2].add(new String(letters), line);
      columns.endRow(cells);
      size += letters.length + 2;
    }
    return columns.finish(true, List.of(), List.of());
  }
}
