"use strict";

for (const holder of document.querySelectorAll("[data-chart]")) {
  // Java writes NaN and Infinity, which JSON lacks. Outside quotes they become null, a gap.
  const json = holder.dataset.chart.replace(/("(?:[^"\\]|\\.)*")|NaN|-?Infinity/g, (_, text) => text ?? "null");
  const spec = JSON.parse(json);
  kinds[spec.kind](spec, holder);
}
