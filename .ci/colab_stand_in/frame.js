// One cell's outputs. As in Colab, the frame has a widget manager of its own, which knows of a
// widget only once something asks for it by its id.
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import "@jupyter-widgets/controls/css/widgets.css";
import "font-awesome/css/font-awesome.css";

const VIEW = "application/vnd.jupyter.widget-view+json";
const modules = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls };
const [models, listeners, places, answers] = [{}, {}, {}, []];
let port;

window.define = (needs, make) => (modules.anywidget = make(...needs.map((name) => modules[name])));

const ask = (question) =>
  new Promise((answer) => port.postMessage({ ...question, number: answers.push(answer) - 1 }));

class Manager extends ManagerBase {
  async loadClass(name, module) {
    return modules[module][name];
  }

  get_model(id) {
    return (models[id] ??= this.fetch(id));
  }

  async fetch(id) {
    const listener = (listeners[id] = Promise.withResolvers());
    const state = await ask({ wanted: id });
    const comm = {
      comm_id: id,
      on_msg: listener.resolve,
      on_close() {},
      send(message, callbacks, _, buffers) {
        const idle = () => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } });
        ask({ id, data: JSON.parse(JSON.stringify(message)), buffers }).then(idle);
        return "";
      },
    };
    const { _model_name: model_name, _model_module: model_module } = state;
    return this.new_model({ model_id: id, model_name, model_module, comm }, state);
  }
}
const manager = new Manager();

async function show({ text, data = { "text/plain": text }, metadata, transient }) {
  const place = places[transient?.display_id] ?? document.createElement("div");
  if (transient?.display_id) places[transient.display_id] = place;
  if (!place.isConnected) document.body.append(place);
  const put = (tag, properties) =>
    place.replaceChildren(Object.assign(document.createElement(tag), properties));
  if (data[VIEW] && metadata[VIEW]?.colab) {
    const view = await manager.create_view(await manager.get_model(data[VIEW].model_id));
    place.replaceChildren(view.el);
    view.luminoWidget.processMessage({ type: "after-attach" });
  } else if (data[VIEW]) put("pre", { textContent: "Custom widgets have not been enabled." });
  else if (data["text/html"]) put("div", { innerHTML: data["text/html"] });
  else if (data["image/png"]) put("img", { src: `data:image/png;base64,${data["image/png"]}` });
  else put("pre", { textContent: data["text/plain"] ?? "" });
}

onmessage = ({ ports }) => {
  if (!ports.length) return;
  [port] = ports;
  port.onmessage = ({ data: { output, id, data, number, answer } }) => {
    if (output) show(output);
    else if (data) listeners[id].promise.then((hear) => hear({ content: { data }, buffers: [] }));
    else answers[number](answer);
  };
  const fit = () => port.postMessage({ height: document.documentElement.offsetHeight });
  new ResizeObserver(fit).observe(document.documentElement);
};
