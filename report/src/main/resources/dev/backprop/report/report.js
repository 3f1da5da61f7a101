"use strict";

for (const holder of document.querySelectorAll("[data-chart]")) {
  const spec = JSON.parse(holder.dataset.chart);
  kinds[spec.kind](spec, holder);
}
