function render({ model, el }) {
  el.classList.add("nearest-status");
  el.innerHTML = '<div><progress aria-label="Working"></progress></div>';
  const update = () => {
    el.firstChild.hidden = !model.get("busy");
    pictureBelow(el)?.setAttribute("alt", model.get("alt"));
  };
  model.on("change:busy change:alt", update);
  update();
  return whenPlaced(el, (outputs, signal) => {
    outputs.addEventListener("load", update, { capture: true, signal });
    update();
  });
}

export default { render };
