package dev.backprop.cli;

import dev.backprop.model.Curves;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.model.Provenance;
import dev.backprop.net.Layer;
import dev.backprop.net.Network;
import dev.backprop.util.Naming;
import java.util.LinkedHashMap;
import java.util.Map;

/** A model as {@code --json} prints it. */
final class ModelJson {
  private ModelJson() {}

  /** The names, the size, the run and the scores. */
  static Map<String, Object> summary(Model model) {
    Provenance provenance = model.provenance();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("inputs", model.inputs());
    json.put("targets", model.targets());
    json.put("networks", model.members().stream().map(m -> m.network().toString()).toList());
    json.put("weights", model.members().stream().mapToLong(m -> m.network().weightCount()).sum());
    json.put("settings", provenance.settings());
    if (provenance.curves().isPresent()) {
      Curves curves = provenance.curves().get();
      json.put("epochs", curves.epochs());
      json.put("bestEpoch", curves.bestEpoch());
      json.put("stop", Naming.word(curves.stop()));
    }
    provenance.scores().forEach((rows, scores) -> json.put(rows, ScorePrinter.json(scores)));
    json.put("notes", provenance.notes());
    return json;
  }

  /** The summary, and every part of the model. */
  static Map<String, Object> of(Model model, boolean weights) {
    Map<String, Object> json = summary(model);
    json.put("columns", model.schema().toJson());
    json.put("encoders", model.encoding().toJson());
    json.put("decoders", model.decoding().toJson());
    json.put("members", model.members().stream().map(member -> of(member, weights)).toList());
    json.put("combination", Naming.word(model.combination()));
    json.put("recurrent", model.isRecurrent());
    json.put("checkpoint", model.provenance().snapshot().isPresent());
    model.sectionNames().forEach(name -> json.putIfAbsent(name, model.section(name).orElseThrow()));
    return json;
  }

  private static Map<String, Object> of(Member member, boolean weights) {
    Network network = member.network();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("layers", network.layers().stream().map(layer -> of(layer, network)).toList());
    json.put("precision", Naming.word(member.precision()));
    json.put("share", member.share());
    if (weights) {
      json.put("weights", member.weights());
    }
    return json;
  }

  private static Map<String, Object> of(Layer layer, Network network) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("size", layer.size());
    json.put("activation", layer.activation().name());
    json.put("cell", Naming.word(layer.cell()));
    json.put("from", InspectCommand.sources(layer.links(), network));
    return json;
  }
}
