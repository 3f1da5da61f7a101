package dev.backprop.model;

import static dev.backprop.util.Checks.require;

import com.grack.nanojson.JsonObject;
import dev.backprop.model.Score.Classification.Outcome;
import dev.backprop.train.Snapshot;
import dev.backprop.train.Stop;
import dev.backprop.util.JsonFields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How a model was made, as the model file describes it. Its arrays are tensors. */
final class ProvenanceJson {
  private static final String HISTORY = "history.";
  private static final String CHECKPOINT = "checkpoint.";

  private ProvenanceJson() {}

  static JsonObject write(Provenance provenance, Tensors tensors) {
    JsonObject json = new JsonObject();
    json.put("settings", provenance.settings());
    json.put("notes", provenance.notes());
    JsonObject scores = new JsonObject();
    provenance
        .scores()
        .forEach(
            (rows, list) -> scores.put(rows, list.stream().map(ProvenanceJson::write).toList()));
    json.put("scores", scores);
    if (provenance.curves().isPresent()) {
      Curves curves = provenance.curves().get();
      JsonObject history = new JsonObject();
      history.put("columns", curves.columns());
      history.put("bestEpoch", curves.bestEpoch());
      history.put("stop", JsonFields.json(curves.stop()));
      json.put("history", history);
      curves.columns().forEach(name -> tensors.putVector(HISTORY + name, curves.column(name)));
    }
    if (provenance.snapshot().isPresent()) {
      Snapshot snapshot = provenance.snapshot().get();
      JsonObject checkpoint = new JsonObject();
      checkpoint.put("trainer", snapshot.trainer());
      checkpoint.put("arrays", snapshot.arrays().keySet());
      json.put("checkpoint", checkpoint);
      snapshot.arrays().forEach((name, array) -> tensors.putVector(CHECKPOINT + name, array));
    }
    return json;
  }

  static Provenance read(JsonFields json, Tensors tensors) {
    Map<String, List<Score>> scores = new LinkedHashMap<>();
    JsonFields scored = json.object("scores");
    for (String rows : scored.names()) {
      scores.put(rows, scored.objects(rows).stream().map(ProvenanceJson::score).toList());
    }
    Optional<Curves> curves = Optional.empty();
    if (json.has("history")) {
      JsonFields history = json.object("history");
      curves =
          Optional.of(
              new Curves(
                  tensors.vectors(HISTORY, history.texts("columns")),
                  history.integer("bestEpoch"),
                  history.constant("stop", Stop.class)));
    }
    Optional<Snapshot> snapshot = Optional.empty();
    if (json.has("checkpoint")) {
      JsonFields checkpoint = json.object("checkpoint");
      snapshot =
          Optional.of(
              new Snapshot(
                  checkpoint.text("trainer"),
                  tensors.vectors(CHECKPOINT, checkpoint.texts("arrays"))));
    }
    return new Provenance(
        json.textsByName("settings"), json.texts("notes"), scores, curves, snapshot);
  }

  private static JsonObject write(Score score) {
    JsonObject json = new JsonObject();
    json.put("target", score.target());
    if (score instanceof Score.Regression numbers) {
      json.put("rows", numbers.rows());
      json.put("rmse", JsonFields.json(numbers.rmse()));
      json.put("mae", JsonFields.json(numbers.mae()));
      json.put("baselineRmse", JsonFields.json(numbers.baselineRmse()));
      json.put("coverage", JsonFields.json(numbers.coverage()));
    } else if (score instanceof Score.Classification classes) {
      List<Integer> triples = new ArrayList<>();
      for (Outcome outcome : classes.outcomes()) {
        triples.addAll(List.of(outcome.actual(), outcome.predicted(), outcome.rows()));
      }
      json.put("labels", classes.labels());
      json.put("outcomes", triples);
      json.put("crossEntropy", JsonFields.json(classes.crossEntropy()));
    }
    return json;
  }

  private static Score score(JsonFields json) {
    if (!json.has("labels")) {
      return new Score.Regression(
          json.text("target"),
          json.integer("rows"),
          json.number("rmse"),
          json.number("mae"),
          json.number("baselineRmse"),
          json.number("coverage"));
    }
    List<Integer> triples = json.integers("outcomes");
    require(triples.size() % 3 == 0, "outcomes must come in threes", triples.size());
    List<Outcome> outcomes = new ArrayList<>();
    for (int i = 0; i < triples.size(); i += 3) {
      outcomes.add(new Outcome(triples.get(i), triples.get(i + 1), triples.get(i + 2)));
    }
    return new Score.Classification(
        json.text("target"), json.texts("labels"), outcomes, json.number("crossEntropy"));
  }
}
