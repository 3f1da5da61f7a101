package dev.backprop.toolbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.backprop.net.Activation;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Numbers that MATLAB's documentation prints, or that follow from its rules. */
class ToolboxGoldenTest {
  private static final Matrix P = Matrix.of(new double[][] {{1, 2, 2, 3}, {2, 1, 3, 1}});
  private static final Matrix T = Matrix.row(4, 5, 7, 7);
  private static final Matrix CORNERS = Matrix.of(new double[][] {{-1, -1, 2, 2}, {0, 5, 0, 5}});
  private static final Matrix SIGNS = Matrix.row(-1, -1, 1, 1);

  private final Toolbox toolbox = new Toolbox();

  private Net guideNet(String trainFcn) {
    return toolbox.newff(CORNERS.minmax(), List.of(3, 1), List.of("tansig", "purelin"), trainFcn);
  }

  private static void assertNear(Matrix actual, double... expected) {
    assertThat(actual.transposed().values()).containsExactly(expected, within(1e-9));
  }

  @Test
  void theRandomStreamIsMatlabs() {
    assertThat(DoubleStream.generate(new MatlabRandom()::nextDouble).limit(3).toArray())
        .containsExactly(new double[] {0.8147, 0.9058, 0.1270}, within(5e-5));
  }

  @Test
  void linearLayersSumTheirInputsAndTaps() {
    Net net = toolbox.configure(toolbox.linearlayer(List.of(0), 0.1), P, T);
    assertNear(toolbox.sim(net.withIw(0, 0, Matrix.row(1, 2)), P), 5, 4, 8, 5);

    Matrix series = Matrix.row(1, 2, 3, 4);
    Net taps = toolbox.configure(toolbox.linearlayer(List.of(0, 1), 0.1), series, series);
    NetData steps = NetData.of(Signals.sequence(series), Signals.NONE);
    Simulated run = toolbox.sim(taps.withIw(0, 0, Matrix.row(1, 2)), steps);
    assertNear(run.y().matrix(), 1, 4, 7, 10);
    assertNear(run.xf().matrix(), 4);
  }

  @Test
  void widrowHoffLearnsAfterEachStep() {
    Adapted result =
        toolbox.adapt(
            toolbox.linearlayer(List.of(0), 0.1),
            NetData.of(Signals.sequence(P), Signals.sequence(T)));
    assertNear(result.run().y().matrix(), 0, 2, 6, 5.8);
    assertNear(result.net().iw(0, 0), 1.56, 1.52);
    assertNear(result.net().b(0), 0.92);
  }

  @Test
  void oneEpochOfBatchDescent() {
    Net net = toolbox.linearlayer(List.of(0), 0.1);
    Net descent = net.trainFcn("traingd").trainParam("lr", 0.1).trainParam("epochs", 1);
    assertNear(Matrix.row(toolbox.train(descent, P, T).net().getwb()), 1.15, 2.45, 2.05);
  }

  @Test
  void mapminmaxLeavesConstantRowsAndDoesNotClip() {
    Fcn settings =
        toolbox.mapminmax(Matrix.of(new double[][] {{1, 2, 4}, {1, 1, 1}, {3, 2, 2}, {0, 0, 0}}));
    Matrix x = Matrix.of(new double[][] {{5, 2, 3}, {1, 1, 1}, {6, 7, 3}, {0, 0, 0}});
    Matrix y = Processing.apply(settings, x);
    assertNear(y, 5 / 3.0, -1 / 3.0, 1 / 3.0, 1, 1, 1, 7, 9, 1, 0, 0, 0);
    assertNear(Processing.reverse(settings, y), x.transposed().values());
  }

  @Test
  void softmaxOfAColumn() {
    assertNear(
        TransferFcns.apply(Activation.SOFTMAX, Matrix.column(0, 1, -0.5, 0.5)),
        0.1674050973,
        0.4550542339,
        0.1015363241,
        0.2760043447);
  }

  @Test
  void nguyenWidrowDrawsMatlabsWeights() {
    Net net = guideNet("traingd");
    assertNear(
        net.iw(0, 0),
        0.9792662247,
        0.7717341239,
        1.5368916043,
        0.3007775104,
        -1.0988974093,
        -0.7113879492);
    assertNear(net.b(0), -4.8438395528, -1.5203895781, -0.0969525531);
    assertNear(net.lw(1, 0), -0.4430035623, 0.0937630384, 0.9150136709);
    assertNear(net.b(1), 0.9297770704);
    assertNear(toolbox.sim(net, CORNERS), 1.9770387731, 0.3659272968, 0.5591472269, -0.2242038460);
  }

  @ParameterizedTest
  @CsvSource({
    "traingd, 1, 2.248186138",
    "traingd, 10, 0.2093625253",
    "traingd, 100, 0.002328569313",
    "traingdx, 1, 2.921795626",
    "traingdx, 10, 1.518571207",
    "traingdx, 50, 0.01864379114",
    "trainlm, 1, 0.01405439",
    "trainlm, 2, 9.8146388e-5",
    "trainlm, 3, 3.4507542e-8",
    "trainscg, 1, 0.11607899",
    "trainscg, 2, 0.051600857",
    "trainscg, 3, 0.011125124"
  })
  void trainersFollowMatlabsPath(String trainFcn, int epochs, double mse) {
    Net net = guideNet(trainFcn).trainParam("epochs", epochs);
    TrainingRecord tr =
        toolbox
            .train(trainFcn.equals("traingd") ? net.trainParam("lr", 0.05) : net, CORNERS, SIGNS)
            .tr();
    assertThat(tr.get("perf")[0]).isCloseTo(3.105385865, within(1e-9));
    assertThat(tr.get("gradient")[0]).isCloseTo(4.320057140, within(1e-9));
    assertThat(tr.get("perf")[epochs]).isCloseTo(mse, withinPercentage(1e-4));
    assertThat(tr.stopText()).isEqualTo("Maximum epoch reached.");
  }

  @Test
  void anyNetworkCanStartAsTheToolboxDoes() {
    Net net = toolbox.configure(toolbox.cascadeforwardnet(3, 2), CORNERS, SIGNS);
    assertThat(Toolbox.NGUYEN_WIDROW.draw(net.network(), new MatlabRandom()))
        .containsExactly(net.getwb(), within(1e-12));
  }

  @Test
  void setwbPutsTheBiasFirst() {
    MatlabRandom random = new MatlabRandom();
    Toolbox session = new Toolbox(random, 1);
    Net net = session.configure(session.feedforwardnet(3), Matrix.row(0, 1), Matrix.row(0, 1));
    net = net.setwb(DoubleStream.generate(random::nextDouble).limit(10).toArray());
    assertThat(net.b(0).values())
        .containsExactly(new double[] {0.5469, 0.9575, 0.9649}, within(5e-5));
    assertThat(net.iw(0, 0).values())
        .containsExactly(new double[] {0.1576, 0.9706, 0.9572}, within(5e-5));
  }
}
