package dev.backprop.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backprop.data.Column;
import dev.backprop.data.Decoding;
import dev.backprop.data.Dna;
import dev.backprop.data.DnaEncoder;
import dev.backprop.data.Encoding;
import dev.backprop.data.LabelDecoder;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.model.SiteScanner.Query;
import dev.backprop.model.SiteScanner.Site;
import dev.backprop.net.Activation;
import dev.backprop.net.Block;
import dev.backprop.net.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteScannerTest {
  private static final int LENGTH = 20;

  /** Says "donor" exactly where AG lies before the offset and GT after it. */
  private static Model motif(int offset) {
    Network network = Network.feedforward(List.of(Activation.SOFTMAX), 4 * LENGTH, 2);
    Block block = network.blocks().get(0);
    double[] weights = new double[network.weightCount()];
    for (int i = 0; i < 4; i++) {
      weights[block.weightIndex(4 * (offset - 2 + i) + "ACGT".indexOf("AGGT".charAt(i)), 0)] = 40;
    }
    weights[block.biasIndex(0)] = -150;
    return Model.of(
        Member.of(
            Encoding.of(List.of(new DnaEncoder("dna", LENGTH))),
            network,
            weights,
            Precision.FLOAT32,
            Decoding.of(List.of(new LabelDecoder("site", List.of("donor", "none"))))));
  }

  private static List<String> scan(String dna, int offset, int threads) {
    return scan(motif(offset), new Query("none", 0.9, offset), dna, threads);
  }

  private static String randomDna(int length) {
    return new Random(length)
        .ints(length, 0, 4)
        .mapToObj(base -> "ACGT".substring(base, base + 1))
        .collect(Collectors.joining());
  }

  private static List<String> scan(Model model, Query query, String dna, int threads) {
    int[] at = {0};
    List<Site> sites = new ArrayList<>();
    long length =
        new SiteScanner(model, query, threads)
            .scan(
                (masks, from, count) -> {
                  int read = Math.min(count, dna.length() - at[0]);
                  for (int i = 0; i < read; i++) {
                    masks[from + i] = (byte) Dna.mask(dna.charAt(at[0]++));
                  }
                  return read;
                },
                sites::add);
    assertThat(length).isEqualTo(dna.length());
    return sites.stream().map(site -> site.position() + (site.forward() ? "+" : "-")).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "10,1,30000",
    "3,2,30000",
    "17,2,32787",
    "3,1,40000",
    "10,1,16403",
    "10,1,19",
    "10,1,0"
  })
  void findsWhatATextSearchOfBothStrandsFinds(int offset, int threads, int length) {
    String dna = randomDna(length);
    List<String> expected = new ArrayList<>();
    for (int at = 0; at < length; at++) {
      if (dna.startsWith("AGGT", at - 2) && at >= offset && at - offset + LENGTH <= length) {
        expected.add(at + "+");
      }
      if (dna.startsWith("ACCT", at - 2) && at >= LENGTH - offset && at + offset <= length) {
        expected.add(at + "-");
      }
    }
    assertThat(scan(dna, offset, threads)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"0.9,1", "0.9,0.4", "0.75,1.5", "0.98,2"})
  void aScreenLosesNoSiteOfTheWholeEnsemble(double threshold, double temperature) {
    Member form = motif(10).members().get(0);
    Random random = new Random(1);
    double[] shared = random.doubles(form.weights().length, -3, 3).toArray();
    List<Member> members = new ArrayList<>();
    for (int m = 1; m <= 6; m++) {
      double[] weights = Arrays.stream(shared).map(w -> w + random.nextGaussian()).toArray();
      members.add(
          Member.of(form.encoding(), form.network(), weights, Precision.FLOAT32, form.decoding())
              .withShare(m));
    }
    Model model =
        Model.of(members).withCalibration(new Calibration(Map.of("site", temperature), Map.of()));
    assertThat(Screen.of(model, threshold)).isNotNull();

    String dna = randomDna(3000);
    String[] windows = new String[dna.length() - LENGTH + 1];
    Arrays.setAll(windows, at -> dna.substring(at, at + LENGTH));
    Predictions each = model.predict(Table.of(Column.parse("dna", windows)));
    List<String> expected =
        IntStream.range(0, windows.length)
            .filter(at -> each.probability(at, 0, 0) >= threshold)
            .mapToObj(at -> (at + 10) + "+")
            .toList();
    assertThat(expected).hasSizeBetween(20, 2500);
    assertThat(scan(model, new Query("none", threshold, 10), dna, 2))
        .filteredOn(site -> site.endsWith("+"))
        .isEqualTo(expected);
  }

  @Test
  void skipsGaps() {
    assertThat(scan("CCCCCCNNAGGTCCCCCCCC", 10, 1)).containsExactly("10+");
    assertThat(scan("CCCCCNNNAGGTCCCCCCCC", 10, 1)).isEmpty();
  }

  @Test
  void refusesAnUnknownBackground() {
    assertThatThrownBy(() -> new SiteScanner(motif(10), new Query("n", 0.9, 10), 1))
        .hasMessageContaining("[donor, none]");
  }
}
