package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonWriter;
import dev.backprop.data.Decoding;
import dev.backprop.data.Encoding;
import dev.backprop.data.Schema;
import dev.backprop.kernel.Precision;
import dev.backprop.model.Calibration.Interval;
import dev.backprop.net.Activation;
import dev.backprop.net.Network;
import dev.backprop.util.BadInputException;
import dev.backprop.util.JsonFields;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes and reads a model as docs/model-file.md defines it. */
final class ModelFile {
  /** Raised when a reader of the version before would misread a file. */
  static final int VERSION = 1;

  private ModelFile() {}

  static void write(Model model, OutputStream out) throws IOException {
    Tensors tensors = new Tensors(new LinkedHashMap<>());
    List<Encoding> encodings = new ArrayList<>();
    List<JsonObject> members = new ArrayList<>();
    for (Member member : model.members()) {
      if (!encodings.contains(member.encoding())) {
        encodings.add(member.encoding());
      }
      JsonObject json = new JsonObject();
      json.put("encoding", encodings.indexOf(member.encoding()));
      json.put("network", NetworkJson.write(member.network()));
      json.put("precision", JsonFields.json(member.precision()));
      json.put("decoders", member.decoding().toJson());
      json.put("share", member.share());
      tensors.putWeights(members.size(), member);
      members.add(json);
    }
    JsonObject sections = new JsonObject();
    model.sectionNames().forEach(name -> sections.put(name, model.section(name).orElseThrow()));

    JsonObject json = new JsonObject();
    json.put("version", VERSION);
    json.put("columns", model.schema().toJson());
    json.put("encodings", encodings.stream().map(e -> Map.of("encoders", e.toJson())).toList());
    json.put("members", members);
    json.put("combination", JsonFields.json(model.combination()));
    json.put("calibration", write(model.calibration()));
    json.put("provenance", ProvenanceJson.write(model.provenance(), tensors));
    json.put("sections", sections);
    new Safetensors(JsonWriter.string(json), tensors.byName()).write(out);
  }

  static Model read(InputStream in, String name, List<Activation> own) throws IOException {
    try {
      Safetensors file = Safetensors.read(in);
      JsonFields json = JsonFields.parse(file.description());
      int version = json.integer("version");
      if (version > VERSION) {
        throw new Unreadable(
            "is in version %s of the model format, but this Backprop reads up to version %s; upgrade it"
                .formatted(version, VERSION));
      }
      return model(json, new Tensors(file.tensors()), own);
    } catch (Unreadable e) {
      throw new BadInputException(name + " " + e.getMessage(), e);
    } catch (BadInputException e) {
      throw new BadInputException(
          name + " is damaged: " + e.getMessage() + "; copy it again, or train the model again", e);
    }
  }

  private static Model model(JsonFields json, Tensors tensors, List<Activation> own) {
    List<Encoding> encodings =
        json.objects("encodings").stream()
            .map(e -> Encoding.fromJson(e.array("encoders")))
            .toList();
    List<Member> members = new ArrayList<>();
    for (JsonFields member : json.objects("members")) {
      int encoding = member.integer("encoding");
      require(encoding >= 0 && encoding < encodings.size(), "an encoding must exist", encoding);
      Network network = NetworkJson.read(member.object("network"), own);
      Precision precision = member.constant("precision", Precision.class);
      members.add(
          Member.of(
                  encodings.get(encoding),
                  network,
                  tensors.weights(members.size(), network, precision),
                  precision,
                  Decoding.fromJson(member.array("decoders")))
              .withShare(member.number("share")));
    }
    Model model =
        Model.of(members)
            .withSchema(Schema.fromJson(json.array("columns")))
            .withCombination(json.constant("combination", Model.Combination.class))
            .withCalibration(calibration(json.object("calibration")))
            .withProvenance(ProvenanceJson.read(json.object("provenance"), tensors));
    JsonFields sections = json.object("sections");
    for (String name : sections.names()) {
      model = model.withSection(name, sections.object(name).toJson());
    }
    return model;
  }

  private static JsonObject write(Calibration calibration) {
    JsonObject intervals = new JsonObject();
    for (var named : calibration.intervals().entrySet()) {
      JsonObject interval = new JsonObject();
      interval.put("level", named.getValue().level());
      interval.put("base", named.getValue().base());
      interval.put("perSpread", named.getValue().perSpread());
      intervals.put(named.getKey(), interval);
    }
    JsonObject json = new JsonObject();
    json.put("temperatures", calibration.temperatures());
    json.put("intervals", intervals);
    return json;
  }

  private static Calibration calibration(JsonFields json) {
    Map<String, Double> temperatures = new HashMap<>();
    for (String target : json.object("temperatures").names()) {
      temperatures.put(target, json.object("temperatures").number(target));
    }
    Map<String, Interval> intervals = new HashMap<>();
    for (String target : json.object("intervals").names()) {
      JsonFields interval = json.object("intervals").object(target);
      intervals.put(
          target,
          new Interval(
              interval.number("level"), interval.number("base"), interval.number("perSpread")));
    }
    return new Calibration(temperatures, intervals);
  }
}
