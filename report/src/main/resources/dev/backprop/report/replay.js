// The drawing of Scene.java: a world in motion, beside a plot with a cursor at the same step.
"use strict";

kinds.replay = (spec, holder) => {
  const STEPS_A_SECOND = 50, last = spec.steps.length - 1;
  const [stage, beside] = [element("div", "chart"), element("div", "chart")];
  const button = element("button", "", "Play"), slider = element("input", ""), clock = element("output", "");
  Object.assign(slider, { type: "range", max: last, ariaLabel: "step" });
  // A still picture says most at the end of a trail, and otherwise at the start.
  slider.value = spec.shapes.some((shape) => shape.type === "trail") ? last : 0;
  holder.append(element("div", "replay", stage, beside), element("div", "controls", button, slider, clock));

  const renderItem = ({ dataIndex }, api) => {
    const s = spec.shapes[dataIndex], frame = +slider.value;
    const place = (xs, ys, at = frame) => api.coord([xs[at] ?? xs[0], ys[at] ?? ys[0]]);
    const [x, y] = place(s.x, s.y);
    if (s.type === "disc") {
      return { type: "circle", shape: { cx: x, cy: y, r: Math.max(5, api.size([s.radius, 0])[0]) }, style: { fill: s.ink, opacity: s.opacity } };
    }
    const points = s.type === "rod" ? [[x, y], place(s.x2, s.y2)] : spec.steps.slice(0, frame + 1).map((_, at) => place(s.x, s.y, at));
    return { type: "polyline", shape: { points }, style: { stroke: s.ink, fill: null, lineWidth: s.width ?? 1.5 } };
  };
  const series = () => [{ type: "custom", silent: true, clip: true, renderItem, data: spec.shapes.map(() => [0, 0]) }];
  const keys = spec.shapes.filter((s) => s.name).map((s) => key(s.type, s.ink, s.name));
  const world = mount(stage, { x: spec.x.title, y: spec.y.title, keys, height: 300 }, (width, height) => {
    const grid = { left: 36, right: 12, top: 12, bottom: 25 }, [across, up] = [width - 48, height - 37];
    const unit = Math.max((spec.x.max - spec.x.min) / across, (spec.y.max - spec.y.min) / up);
    const widened = (axis, pixels, upright) => {
      const middle = (axis.min + axis.max) / 2, reach = (unit * pixels) / 2;
      return axisFor({ ...axis, min: middle - reach, max: middle + reach }, [], pixels, upright).option;
    };
    return { grid, xAxis: widened(spec.x, across, false), yAxis: widened(spec.y, up, true), series: series() };
  });

  const plot = kinds.plot(spec.beside, beside), cursor = element("div", "cursor");
  plot.getDom().append(cursor);
  const show = () => {
    const step = spec.steps[slider.value];
    clock.textContent = "step " + number(step);
    cursor.style.left = plot.convertToPixel({ xAxisIndex: 0 }, step) + "px";
    world.setOption({ series: series() });
  };
  new ResizeObserver(show).observe(plot.getDom());

  let timer = 0;
  const pause = () => {
    timer = clearInterval(timer);
    button.textContent = "Play";
  };
  slider.oninput = show;
  button.onclick = () => {
    if (timer) return pause();
    if (+slider.value === last) slider.value = 0;
    button.textContent = "Pause";
    timer = setInterval(() => {
      slider.stepUp();
      show();
      if (+slider.value === last) pause();
    }, 1000 / STEPS_A_SECOND);
  };
};
