package dev.backprop.model;

import com.grack.nanojson.JsonObject;
import dev.backprop.net.Activation;
import dev.backprop.net.Cell;
import dev.backprop.net.Layer;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.util.JsonFields;
import java.util.List;

/** A network's wiring, as the model file describes it. */
final class NetworkJson {
  private NetworkJson() {}

  static JsonObject write(Network network) {
    JsonObject json = new JsonObject();
    json.put("inputGroups", network.inputGroups());
    json.put("layers", network.layers().stream().map(NetworkJson::write).toList());
    return json;
  }

  private static JsonObject write(Layer layer) {
    JsonObject json = new JsonObject();
    json.put("cell", JsonFields.json(layer.cell()));
    json.put("size", layer.size());
    json.put("activation", layer.activation().name());
    if (!layer.activation().isBuiltIn()) {
      json.put("custom", true);
    }
    json.put("bias", layer.bias());
    json.put("links", layer.links().stream().map(NetworkJson::write).toList());
    return json;
  }

  private static JsonObject write(Link link) {
    JsonObject json = new JsonObject();
    json.put(link.fromInput() ? "input" : "layer", link.source());
    json.put("delay", link.delay());
    return json;
  }

  /** Reads a wiring, taking users' own activations, which a file only names, from {@code own}. */
  static Network read(JsonFields json, List<Activation> own) {
    List<Layer> layers =
        json.objects("layers").stream()
            .map(
                layer ->
                    new Layer(
                        layer.constant("cell", Cell.class),
                        layer.integer("size"),
                        activation(layer, own),
                        layer.flag("bias"),
                        layer.objects("links").stream().map(NetworkJson::link).toList()))
            .toList();
    return new Network(json.integers("inputGroups"), layers);
  }

  private static Activation activation(JsonFields layer, List<Activation> own) {
    String name = layer.text("activation");
    if (!layer.has("custom")) {
      return Activation.named(name);
    }
    return own.stream()
        .filter(activation -> activation.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new Unreadable(
                    "uses its maker's own activation '"
                        + name
                        + "'; pass that function to Model.load in Java"));
  }

  private static Link link(JsonFields json) {
    boolean fromInput = json.has("input");
    return new Link(fromInput, json.integer(fromInput ? "input" : "layer"), json.integer("delay"));
  }
}
