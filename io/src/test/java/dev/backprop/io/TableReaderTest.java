package dev.backprop.io;

import static dev.backprop.io.Samples.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Scaling;
import dev.backprop.data.Schema;
import dev.backprop.data.Splits;
import dev.backprop.data.Table;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reading a later file as a model's columns, a part at a time. */
class TableReaderTest {
  private static ReadOptions trainedOn(String text, String target) {
    Table table = Samples.read(text);
    int[] rows = Splits.all(table.rowCount());
    Encoding encoding =
        Encoding.fit(table, table.without(List.of(target)).names(), rows, Scaling.NONE);
    Decoding decoding = Decoding.fit(table, List.of(target), rows, Scaling.NONE);
    return ReadOptions.DEFAULTS.expecting(Schema.of(table, encoding, decoding));
  }

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private static String read(String text, ReadOptions options) {
    return show(Tables.read(stream(text), "new", options));
  }

  @Test
  void columnsTakeTheModelsKindsAndNames() {
    ReadOptions options = trainedOn("y,code,x\n1,A7,2\n2,007,3\n", "y");
    assertThat(read("X,code\n5,007\n", options)).isEqualTo("X,code|5,007|NC");
    assertThat(read("007,5\n", options)).isEqualTo("code,x|007,5|CN");
    assertThat(read("A7,\n", options)).isEqualTo("code,x|A7,|CN");
    assertThat(read("?,A7,5\n", options)).isEqualTo("y,code,x|,A7,5|NCN");
    assertThatThrownBy(() -> read("code,x\nA7,1\nA7,five\nA7,2\n", options))
        .hasMessageContaining("new, line 3, column 'x': 'five' is not a number");
    assertThatThrownBy(() -> read("code,x\nA7,five\n", options))
        .hasMessageContaining("new, line 2, column 'x': 'five' is not a number");
    assertThatThrownBy(() -> read("1,2,3,4\n", options))
        .hasMessageContaining("4 columns and no header");
  }

  @Test
  void theModelsNamesTellAHeaderFromText() {
    ReadOptions options = trainedOn("a,b,y\nred,hot,1\nblue,cold,2\n", "y");
    assertThat(read("red,cold\nblue,hot\n", options)).isEqualTo("a,b|red,cold|blue,hot|CC");
    assertThat(read("b,a\nhot,red\n", options)).isEqualTo("b,a|hot,red|CC");
    assertThat(read("400,500\n1,2\n", trainedOn("y,400,500\n1,2,3\n4,5,6\n", "y")))
        .isEqualTo("400,500|1,2|NN");
  }

  @Test
  void aSparseFileGainsTheColumnsThatItNeverUses() {
    assertThat(read("1 1:4\n", trainedOn(Samples.LIBSVM, "label")))
        .isEqualTo("label,x1,x2,x3|1,4,0,0|NNNN");
  }

  @Test
  void anEndlessStreamGivesItsFirstParts() {
    byte[] line = "1.5,red\n".getBytes(UTF_8);
    InputStream endless =
        new InputStream() {
          private long at;

          @Override
          public int read() {
            return line[(int) (at++ % line.length)];
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            for (int i = 0; i < length; i++) {
              into[offset + i] = (byte) read();
            }
            return length;
          }
        };
    try (TableReader reader = Tables.open(endless, "stdin", trainedOn("x,c,y\n1,red,2\n", "y"))) {
      for (int part = 0; part < 3; part++) {
        Table table = reader.next();
        assertThat(table.rowCount()).isBetween(1, 200_000);
        assertThat(table.column("x").toNumbers()[table.rowCount() - 1]).isEqualTo(1.5);
      }
    }
  }

  @Test
  void partsLoseNoRowAndKeepTheOrderOfDatesThatTheFirstProved() {
    StringBuilder text = new StringBuilder("row,day\n0,13/02/2024\n");
    for (int row = 1; row < 140_000; row++) {
      text.append(row).append(",01/02/2024\n");
    }
    int rows = 0;
    int parts = 0;
    try (TableReader reader = Tables.open(stream(text.toString()), "new", ReadOptions.DEFAULTS)) {
      for (Table part; (part = reader.next()) != null; rows += part.rowCount(), parts++) {
        assertThat(part.column("row").number(0)).isEqualTo(rows);
        assertThat(part.column("day").text(1)).isEqualTo("2024-02-01");
      }
    }
    assertThat(rows).isEqualTo(140_000);
    assertThat(parts).isGreaterThan(1);
  }
}
