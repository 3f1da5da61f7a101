package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;

import dev.backprop.net.Activation;
import dev.backprop.net.Layer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A layer of a toolbox net.
 *
 * @param size the number of units; an output layer has 0 until the net is configured
 * @param initFcn {@code initnw} for Nguyen-Widrow, or {@code initwb} for each weight's own function
 * @param connections what feeds it, kept in the order of {@code getwb}: inputs, then layers
 */
public record NetLayer(
    int size,
    Activation transferFcn,
    String initFcn,
    @Nullable NetWeights bias,
    List<Connection> connections) {
  public NetLayer {
    require(
        size >= 0 && size <= Layer.MAX_SIZE,
        "a layer must have at most " + Layer.MAX_SIZE + " units",
        size);
    connections =
        connections.stream()
            .sorted(
                Comparator.comparing((Connection connection) -> !connection.fromInput())
                    .thenComparing(Connection::source))
            .toList();
  }

  NetLayer withSize(int units) {
    return new NetLayer(units, transferFcn, initFcn, bias, connections);
  }

  NetLayer withTransferFcn(Activation other) {
    return new NetLayer(size, other, initFcn, bias, connections);
  }

  NetLayer withConnections(List<Connection> others) {
    return new NetLayer(size, transferFcn, initFcn, bias, others);
  }

  /** The bias, if there is one, and then the weights of each connection. */
  List<NetWeights> parts() {
    List<NetWeights> parts = new ArrayList<>();
    if (bias != null) {
      parts.add(bias);
    }
    connections.forEach(connection -> parts.add(connection.weights()));
    return parts;
  }
}
