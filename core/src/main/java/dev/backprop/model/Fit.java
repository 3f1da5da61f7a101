package dev.backprop.model;

import dev.backprop.data.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model with the rows that it was fitted to. It holds the table, so keep just the model. */
public final class Fit {
  private final Model model;
  private final Table table;
  private final int[] trainingRows;
  private final int[] validationRows;
  private final Predictions predictions;
  private final Curves curves;
  private int[] heldOutRows = {};
  private @Nullable Predictions heldOut;

  Fit(
      Model model,
      Table table,
      int[] trainingRows,
      int[] validationRows,
      Predictions predictions,
      Curves curves) {
    this.model = model;
    this.table = table;
    this.trainingRows = trainingRows;
    this.validationRows = validationRows;
    this.predictions = predictions;
    this.curves = curves;
  }

  /** This fit with the answers that score it, and a model that records their scores. */
  Fit withHeldOut(int[] rows, Predictions answers, Model scored) {
    Fit fit = new Fit(scored, table, trainingRows, validationRows, predictions, curves);
    fit.heldOutRows = rows;
    fit.heldOut = answers;
    return fit;
  }

  public Model model() {
    return model;
  }

  /** The table, with its columns as the kinds that the model took them for. */
  public Table table() {
    return table;
  }

  /** The rows that the weights were fitted to. */
  public int[] trainingRows() {
    return trainingRows.clone();
  }

  /** The rows that chose the epoch. There are none if another table did, or nothing. */
  public int[] validationRows() {
    return validationRows.clone();
  }

  /** The model's answers for every row of the table. */
  public Predictions predictions() {
    return predictions;
  }

  /** Of an automatic fit, the rows of its {@link Provenance#HELD_OUT} score; else none. */
  public int[] heldOutRows() {
    return heldOutRows.clone();
  }

  /** An answer for each of the {@link #heldOutRows}, from networks that had not seen the row. */
  public Optional<Predictions> heldOutPredictions() {
    return Optional.ofNullable(heldOut);
  }

  /** The whole history, with the seconds, of which the model keeps an extract. */
  public Curves curves() {
    return curves;
  }
}
