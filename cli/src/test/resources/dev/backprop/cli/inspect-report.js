// Looks a report over as a reader would, and returns what it shows and what is wrong with it.
function inspect(view) {
  const page = view.document, faults = [];
  const all = (selector, within = page) => [...within.querySelectorAll(selector)];

  for (const canvas of all(".canvas")) {
    const title = canvas.closest("figure").querySelector("h3").textContent;
    const series = view.echarts.getInstanceByDom(canvas).getOption()?.series ?? [];
    const coloured = all("path, polyline, polygon, rect, circle", canvas).some((shape) =>
      /#(0072b2|d55e00|009e73|26303b|56b4e9)|rgb\(/.test(shape.getAttribute("fill") + shape.getAttribute("stroke")));
    const painted = canvas.querySelector("canvas") && series.some((each) => each.data?.length);
    if (!coloured && !painted) faults.push(`${title}: nothing is drawn`);
    if (/NaN|undefined/.test(canvas.innerHTML)) faults.push(`${title}: a number is undefined`);

    const frame = canvas.getBoundingClientRect();
    const labels = all("text", canvas).filter((label) => label.textContent.trim());
    const boxes = labels.map((label) => label.getBoundingClientRect());
    boxes.forEach((a, i) => {
      // A box is a little taller than its letters.
      const meets = (b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
      const other = boxes.findIndex((b, j) => j < i && meets(b));
      if (other >= 0) faults.push(`${title}: '${labels[i].textContent}' overlaps '${labels[other].textContent}'`);
      if (a.left < frame.left - 2 || a.right > frame.right + 2 || a.top < frame.top - 2 || a.bottom > frame.bottom + 2) {
        faults.push(`${title}: '${labels[i].textContent}' is cut off`);
      }
    });
  }
  for (const holder of all("[data-chart]")) {
    if (!holder.querySelector(".canvas")) faults.push("a chart was never started");
  }
  if (page.documentElement.scrollWidth > view.innerWidth) faults.push("the page scrolls sideways");
  for (const request of view.performance.getEntriesByType("resource")) faults.push("it asked for " + request.name);

  return {
    faults,
    text: page.body.innerText,
    charts: all("[data-chart]").map((holder) => holder.closest("figure").querySelector("h3").textContent),
    figures: all("data").map((each) => ({ field: each.dataset.field, value: each.value, shown: each.textContent })),
    elements: [...new Set(all("body *").map((each) => each.localName))],
  };
}

// Opens each page in a frame at laptop and then phone width, plays any replay, and logs what it saw.
async function inspectAll(files) {
  const painted = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  for (const file of files) {
    const frame = Object.assign(document.createElement("iframe"), { src: file, width: 1280, height: 800 });
    await new Promise((loaded) => (document.body.appendChild(frame).onload = loaded));
    await painted();
    const seen = inspect(frame.contentWindow);
    frame.width = 375;
    await painted();
    seen.faults.push(...inspect(frame.contentWindow).faults.map((fault) => "on a phone, " + fault));
    const world = frame.contentDocument.querySelector(".replay .canvas"), still = world?.innerHTML;
    if (world) {
      frame.contentDocument.querySelector("button").click();
      await new Promise((later) => setTimeout(later, 100));
      if (world.innerHTML === still) seen.faults.push("the replay does not move");
    }
    frame.remove();
    console.log("SEEN " + encodeURIComponent(JSON.stringify(seen)) + " ");
  }
}
