package dev.backprop.io.matlab;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.backprop.io.imports.Damage;
import dev.backprop.io.imports.Imports;
import dev.backprop.toolbox.Matrix;
import dev.backprop.toolbox.Net;
import dev.backprop.toolbox.Signals;
import dev.backprop.toolbox.Toolbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Sink;
import us.hebi.matlab.mat.types.Sinks;
import us.hebi.matlab.mat.types.Struct;

class MatNetsTest {
  @TempDir Path folder;

  private final Net net = narx();

  private static Net narx() {
    Toolbox toolbox = new Toolbox();
    Net net = toolbox.narxnet(List.of(0, 1), List.of(2), 2);
    Signals series = Signals.sequence(Matrix.row(1, 5, 2, 7, 3));
    return toolbox.configure(net, toolbox.preparets(net, series, series));
  }

  private Struct fields() {
    return (Struct) MatArrays.of(NetWriter.write(net, new MatValue("", Mat5.EMPTY_MATRIX)));
  }

  private Path save(Map<String, Object> variables, int compression) throws IOException {
    MatFile content = Mat5.newMatFile();
    variables.forEach((name, value) -> content.addArray(name, MatArrays.of(value)));
    Path file = folder.resolve("saved.mat");
    try (Sink sink = Sinks.newStreamingFile(file.toFile())) {
      Mat5.newWriter(sink).setDeflateLevel(compression).writeMat(content);
    }
    return file;
  }

  @Test
  void netsAreFoundInsideStructsAndCells() throws IOException {
    Path file = save(Map.of("results", Map.of("nets", List.of(fields(), fields()))), 1);
    MatNets nets = MatNets.read(file);
    assertThat(nets.net("results.nets{2}").getwb()).isEqualTo(net.getwb());
    assertThat(nets.net("results.nets{2}").network()).isEqualTo(net.network());
    assertThatThrownBy(() -> Imports.read(file))
        .hasMessageContainingAll("several", "results.nets{1}");
  }

  @ParameterizedTest
  @CsvSource({
    "layers, transferFcn, compet",
    "layers, netInputFcn, netprod",
    "inputWeights, weightFcn, dist",
    "inputs, processFcns, processpca"
  })
  void whatCannotRunHereIsNamed(String part, String field, String name) throws IOException {
    Struct fields = fields();
    fields.getCell(part).getStruct(0).set(field, Mat5.newString(name));
    Path file = save(Map.of("net", fields), 1);
    assertThatThrownBy(() -> Imports.read(file))
        .hasMessageContainingAll("saved.mat", name, "supported");
  }

  @Test
  void aMatrixOfAnotherSizeIsNotPassedOver() throws IOException {
    Struct fields = fields();
    fields.getCell("LW").set(1, 0, Mat5.newMatrix(1, 3));
    Path file = save(Map.of("net", fields), 1);
    assertThatThrownBy(() -> Imports.read(file)).hasMessageContaining("net.LW{2,1} must be 1x2");
  }

  @Test
  void otherFilesAreToldApart() throws IOException {
    Path file = save(Map.of("x", Matrix.row(1, 2)), 1);
    assertThatThrownBy(() -> Imports.read(file)).hasMessageContainingAll("no network", "[x]");
    byte[] whole = Files.readAllBytes(save(Map.of("net", fields()), 1));
    Files.write(file, Arrays.copyOf(whole, whole.length - 9));
    assertThatThrownBy(() -> Imports.read(file)).hasMessageMatching(".*(cut short|truncated).*");
    Files.write(file, "MATLAB 7.3 MAT-file, Platform: PCWIN64".getBytes(US_ASCII));
    assertThatThrownBy(() -> Imports.read(file)).hasMessageContainingAll("7.3", "-v7");
  }

  @Test
  void damageIsRefusedAndUnderAChecksumNeverMisread() throws IOException {
    Damage.survivors(save(Map.of("net", fields()), 0), 300);
    assertThat(Damage.survivors(save(Map.of("net", fields()), 6), 200))
        .allSatisfy(model -> assertThat(model.members().get(0).weights()).isEqualTo(net.getwb()));
  }
}
