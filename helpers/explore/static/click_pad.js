const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const GRAB = 0.04; // a press this near a point, as a share of the view, picks it up

// A spot is [across, up], each from 0 to 1 over the axes.
function render({ model, el }) {
  const button = document.createElement("button");
  button.className = "nearest-pad";
  button.dataset.lmSuppressShortcuts = "true"; // keeps the notebook's own keys out
  el.append(button);
  let held = 0; // the point that a drag or the arrow keys move

  const rows = () => model.get("value");
  const inside = (spot) => spot.every((share) => share >= 0 && share <= 1);

  function spotOfRow(row) {
    const { limits: [left, right, bottom, top], columns: [x, y] } = model.get("view");
    return [(row[x] - left) / (right - left), (row[y] - bottom) / (top - bottom)];
  }

  function spotOfPointer(event) {
    const [left, right, bottom, top] = model.get("view").box;
    const picture = pictureBelow(el).getBoundingClientRect();
    const x = (event.clientX - picture.left) / picture.width;
    const y = (event.clientY - picture.top) / picture.height;
    return [(x - left) / (right - left), (y - bottom) / (top - bottom)];
  }

  function save(value) {
    model.set("value", value);
    model.save_changes(); // while the kernel is busy, ipywidgets keeps only the latest
  }

  function moveTo(spot) {
    const [across, up] = spot.map((share) => Math.min(1, Math.max(0, share)));
    const { limits: [left, right, bottom, top], columns: [x, y] } = model.get("view");
    const value = [...rows()];
    held = Math.min(held, value.length, model.get("most") - 1);
    value[held] = [...(value[held] ?? model.get("blank"))];
    value[held][x] = left + across * (right - left);
    value[held][y] = bottom + up * (top - bottom);
    save(value);
  }

  function pick([across, up]) {
    const gaps = rows().map(spotOfRow).map(([x, y]) => Math.hypot(x - across, y - up));
    const least = Math.min(...gaps);
    return least > GRAB && gaps.length < model.get("most") ? gaps.length : gaps.indexOf(least);
  }

  function label() {
    const name = model.get("description");
    const several = model.get("most") > 1;
    const keys = several ? "arrows move, Enter for the next, Delete removes" : "arrow keys move it";
    const which = several && rows().length ? ` ${Math.min(held, rows().length - 1)}` : "";
    button.textContent =
      document.activeElement === button
        ? `${name}${which}: ${keys}`
        : `${name}: click the picture, or here for keys`;
  }

  button.addEventListener("keydown", (event) => {
    held = Math.max(0, Math.min(held, rows().length - 1));
    if (event.key in ARROWS) {
      const from = rows().length ? spotOfRow(rows()[held]) : [0.5, 0.5];
      const stride = event.shiftKey ? 0.1 : 0.02;
      moveTo(from.map((share, axis) => share + stride * ARROWS[event.key][axis]));
    } else if (event.key === "Enter" && !event.shiftKey) {
      held = rows().length < model.get("most") ? rows().length : (held + 1) % rows().length;
      if (held === rows().length) moveTo([0.5 + 0.02 * held, 0.5]);
    } else if (["Delete", "Backspace"].includes(event.key) && model.get("most") > 1) {
      save(rows().filter((_, index) => index !== held));
    } else return;
    event.preventDefault();
    event.stopPropagation();
    label();
  });
  button.addEventListener("click", () => button.focus());
  button.addEventListener("focus", label);
  button.addEventListener("blur", label);
  model.on("change:most", label);
  label();

  // The picture is replaced in mid-drag, so the outputs around it hold on to the pointer.
  return whenPlaced(el, (outputs, signal) => {
    let dragging = false;
    const on = (type, listener) => outputs.addEventListener(type, listener, { signal });
    on("pointerdown", (event) => {
      if (event.button !== 0 || event.target !== pictureBelow(el)) return;
      const spot = spotOfPointer(event);
      if (!inside(spot)) return;
      event.preventDefault();
      outputs.setPointerCapture(event.pointerId);
      dragging = true;
      held = pick(spot);
      moveTo(spot);
    });
    on("pointermove", (event) => dragging && moveTo(spotOfPointer(event)));
    on("lostpointercapture", () => (dragging = false));
    on("dragstart", (event) => dragging && event.preventDefault());
  });
}

export default { render };
