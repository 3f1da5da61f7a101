package dev.backprop.io;

import static dev.backprop.io.Samples.read;
import static dev.backprop.io.Samples.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backprop.data.Dna;
import dev.backprop.data.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class FormatsTest {
  @Test
  void arff() {
    Table table = read(Samples.ARFF);
    assertThat(show(table))
        .isEqualTo(
            "wind speed,seen,note,play|1.5,2024-02-01,a b,\"it's, fine\"|,,c,2|0,2024-02-03,d,0|NDCC");
    assertThat(table.origin().targets()).containsExactly("play");
    assertThatThrownBy(() -> read(Samples.ARFF + "1,?,a,7"))
        .hasMessageContaining("line 12: '7' is not among");
  }

  @Test
  void libsvm() {
    assertThat(show(read(Samples.LIBSVM)))
        .isEqualTo("label,x1,x2,x3|1,0.5,0,-2|-1,0,0,0|-1,0,100,0|NNNN");
    assertThat(show(read("2 qid:7 0:1 1:2\n"))).isEqualTo("label,x0,x1,qid|2,1,2,7|NNNN");
    assertThatThrownBy(() -> read("1 1:1 2000000000:1\n"))
        .hasMessageContaining("past the limit of 250,000");
  }

  @Test
  void aMarkerOfMissingValuesAppliesToLibsvm() {
    Table table = read("1 1:-999 2:3\n0 1:2 2:4\n", "missing", "-999");
    assertThat(table.column("x1").toNumbers()).containsExactly(Double.NaN, 2);
  }

  @Test
  void fann() {
    Table table = read(Samples.FANN);
    assertThat(show(table)).isEqualTo("input1,input2,output1|0,1,1|0.5,-1,0|NNN");
    assertThat(table.origin().targets()).containsExactly("output1");
    assertThat(show(read("2 2 1 0 1\n1 0,5\n-1 0", "format", "FANN"))).isEqualTo(show(table));
    assertThatThrownBy(() -> read(Samples.FANN.replaceFirst("2", "999999999")))
        .hasMessageContaining("ends in case 3");
    assertThatThrownBy(() -> read(Samples.FANN + "1 1\n1\n"))
        .hasMessageContaining("more than the 2 cases");
  }

  @Test
  void idx() throws IOException {
    byte[] labels =
        ByteBuffer.allocate(14)
            .putInt(0xb01)
            .putInt(3)
            .putShort((short) -7)
            .putShort((short) 300)
            .array();
    Table table = read(Samples.gzip(Samples.idx())).withTargets(read(labels));
    assertThat(show(table)).isEqualTo("column1,column2,label|0,255,-7|2,3,300|4,5,0|NNN");
    assertThatThrownBy(() -> read(Arrays.copyOf(Samples.idx(), 21)))
        .hasMessageContaining("cut short");
  }

  @Test
  void xlsx() throws IOException {
    byte[] bytes = Samples.xlsx();
    Table table = read(bytes);
    assertThat(show(table))
        .isEqualTo(
            "when,flow,ok,site|2024-02-01,1.234,true,east|2024-02-02T08:20:00,2.234,false,|DNBC");
    assertThat(table.origin().notes().get(0)).contains("'Data'", "--sheet");
    assertThat(show(read(bytes, "sheet", "notes"))).isEqualTo("topic|pumps|C");
    assertThatThrownBy(() -> read(bytes, "sheet", "3"))
        .hasMessageContaining("its sheets are 'Notes', 'Data'");
  }

  @Test
  void mat() throws IOException {
    byte[] bytes = Samples.mat(true);
    Table table = read(bytes);
    assertThat(show(table)).isEqualTo("x1,x2,s.t|0,1,kind0|2,3,kind1|4,,kind0|NNC");
    assertThat(table.origin().notes()).singleElement().asString().contains("(rate)");
    assertThat(read(Samples.mat(false), "variables", "s").names()).containsExactly("s.t");
    assertThatThrownBy(() -> read(bytes, "variables", "z"))
        .hasMessageContaining("its arrays are x, s.t, rate");
    assertThatThrownBy(() -> read("MATLAB 7.3 MAT-file")).hasMessageContaining("-v7");
    byte[] badChecksum = bytes.clone();
    badChecksum[bytes.length - 1]++;
    assertThatThrownBy(() -> read(badChecksum)).hasMessageContaining("damaged");
  }

  @Test
  void fastaAsATable() {
    assertThat(show(read(Samples.FASTA)))
        .isEqualTo("name,description,sequence|one,the first,ACGTACGN|two,,TTTTRTTT|CCS");
    assertThatThrownBy(() -> read(">a\nACGT\nAC!T\n"))
        .hasMessageContaining("line 3: '!' at position 7 of 'a'");
  }

  @Test
  void fastaStreamsThroughEveryMemberOfAGzipFile() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    members.write(Samples.gzip(">skipped\nAAAA\n>long\n".getBytes(UTF_8)));
    byte[] member = Samples.gzip("ACGTACGTAC\n".repeat(1000).getBytes(UTF_8));
    for (int i = 0; i < 50; i++) {
      members.write(member);
    }
    try (FastaReader reader =
        FastaReader.open(new ByteArrayInputStream(members.toByteArray()), "genome")) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.name()).isEqualTo("skipped");
      assertThat(reader.next()).isTrue();
      assertThat(reader.name()).isEqualTo("long");
      byte[] masks = new byte[777];
      int bases = 0;
      for (int count; (count = reader.read(masks, 0, masks.length)) > 0; bases += count) {
        assertThat(Dna.letter(masks[0])).isEqualTo("ACGTACGTAC".charAt(bases % 10));
      }
      assertThat(bases).isEqualTo(500_000);
      assertThat(reader.next()).isFalse();
    }
  }
}
