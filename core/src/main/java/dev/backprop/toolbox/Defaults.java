package dev.backprop.toolbox;

import dev.backprop.train.Trainer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The parameters of the toolbox's functions in MATLAB's order, with their defaults. */
final class Defaults {
  private static final String SHOWN = "showWindow=1 showCommandLine=0 show=25 ";

  // A name without a value takes the trainer's own.
  private static final String BATCH = SHOWN + "epochs time goal min_grad max_fail ";
  private static final String ADAPTIVE = "lr lr_inc lr_dec max_perf_inc ";
  private static final String LINE_SEARCH =
      " scale_tol=20 alpha beta delta=0.01 gama=0.1 low_lim=0.1 up_lim=0.5 max_step=100"
          + " min_step=1e-6 bmax=26";

  private Defaults() {}

  static Fcn of(String name) {
    Map<String, Object> params = new LinkedHashMap<>();
    for (String setting : settings(name).strip().split(" ", -1)) {
      int equals = setting.indexOf('=');
      if (equals > 0) {
        params.put(setting.substring(0, equals), value(setting.substring(equals + 1)));
      } else if (!setting.isEmpty()) {
        Trainer<?> trainer = Trainer.named(name).toolbox();
        Optional<?> number = trainer.parameter(setting).flatMap(trainer::find);
        params.put(
            setting, number.isEmpty() ? "auto" : Matrix.row(((Number) number.get()).doubleValue()));
      }
    }
    return new Fcn(name, params);
  }

  private static Object value(String text) {
    if (text.isEmpty()) {
      return Matrix.EMPTY;
    }
    return Character.isLowerCase(text.charAt(0)) ? text : Matrix.row(Double.parseDouble(text));
  }

  private static String settings(String name) {
    return switch (name) {
      case "traingd" -> BATCH + "lr";
      case "traingdm" -> BATCH + "lr mc";
      case "traingda" -> BATCH + ADAPTIVE;
      case "traingdx" -> BATCH + ADAPTIVE + "mc";
      case "trainrp" -> BATCH + "delta0 delt_inc delt_dec deltamax";
      case "traincgf", "traincgp", "traincgb" -> BATCH + "searchFcn=srchcha" + LINE_SEARCH;
      case "trainscg" -> BATCH + "sigma lambda";
      case "trainbfg", "trainoss" -> BATCH + "searchFcn=srchbac" + LINE_SEARCH;
      case "trainlm", "trainbr" -> BATCH + "mu mu_dec mu_inc mu_max";
      case "adam", "sgd" -> SHOWN + "epochs time goal max_fail lr mc batch";
      case "lbfgs", "online", "breed", "cmaes" -> SHOWN + "epochs time goal max_fail";
      case "trainb", "trainc", "trainr", "trains" ->
          SHOWN + "epochs=1000 time=Infinity goal=0 max_fail=6";
      case "mse", "sse", "mae", "sae", "crossentropy" -> "regularization=0 normalization=none";
      case "msereg" -> "ratio=0.9";
      case "dividerand", "divideblock", "divideint" ->
          "trainRatio=0.7 valRatio=0.15 testRatio=0.15";
      case "divideind" -> "trainInd= valInd= testInd=";
      case "learngd", "learnwh" -> "lr=0.01";
      case "learngdm" -> "lr=0.01 mc=0.9";
      case "mapminmax" -> "ymin=-1 ymax=1";
      case "mapstd" -> "ymean=0 ystd=1";
      case "removeconstantrows" -> "max_range=0";
      case "removerows" -> "ind=";
      default -> "";
    };
  }
}
