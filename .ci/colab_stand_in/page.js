// The notebook's page. As in Colab, it keeps the widgets' states and draws no output itself:
// each cell has a sandboxed frame, from another origin, that it reaches only by messages.
import { KernelManager, ServerConnection } from "@jupyterlab/services";

const widgets = new Map(); // id: { state, ports }, with a port for each frame that has asked for it
const cells = new Map(); // id: { frame, port }
const shownIn = new Map(); // display id: port
let kernel;

window.start = async (baseUrl, token) => {
  const wsUrl = baseUrl.replace("http", "ws");
  const options = { baseUrl, wsUrl, token, appendToken: true, WebSocket };
  const manager = new KernelManager({ serverSettings: ServerConnection.makeSettings(options) });
  kernel = await manager.startNew({ name: "colab" }, { handleComms: false });
  kernel.iopubMessage.connect((_, { header, content }) => {
    const { comm_id: id, data, transient } = content;
    if (header.msg_type === "comm_open") widgets.set(id, { state: data.state, ports: [] });
    if (header.msg_type === "comm_msg") {
      Object.assign(widgets.get(id).state, data.state);
      for (const port of widgets.get(id).ports) port.postMessage({ id, data });
    }
    if (header.msg_type === "update_display_data") {
      shownIn.get(transient.display_id)?.postMessage({ output: content });
    }
  });
  await kernel.info;
};
window.stop = () => kernel.shutdown();

function serve(frame, port, { data: { height, wanted, id, data, buffers, number } }) {
  if (height) frame.height = height;
  if (wanted) {
    widgets.get(wanted).ports.push(port);
    port.postMessage({ number, answer: widgets.get(wanted).state });
  }
  if (data) {
    Object.assign(widgets.get(id).state, data.state);
    const header = { msg_type: "comm_msg", msg_id: `${Math.random()}`, session: kernel.clientId };
    const content = { comm_id: id, data };
    const message = { channel: "shell", header, parent_header: {}, metadata: {}, content, buffers };
    // A frame hears that the kernel has received its message, and not that it has finished with it.
    kernel.sendShellMessage(message, false, true).onIOPub = ({ content }) => {
      if (content.execution_state === "busy") port.postMessage({ number });
    };
  }
}

async function freshFrame(id) {
  cells.get(id)?.frame.remove();
  const frame = Object.assign(document.createElement("iframe"), { id: `cell-${id}`, height: 1 });
  frame.sandbox = "allow-scripts allow-same-origin";
  frame.style = "display: block; width: 1000px; border: none";
  frame.src = "http://localhost/stand-in/frame.html";
  await new Promise((loaded) => document.body.append(Object.assign(frame, { onload: loaded })));
  const { port1: port, port2 } = new MessageChannel();
  port.onmessage = (event) => serve(frame, port, event);
  frame.contentWindow.postMessage("port", "*", [port2]);
  cells.set(id, { frame, port });
  return port;
}

// Run a cell, and return its errors and warnings.
window.run = async (code, id) => {
  const [port, complaints] = [await freshFrame(id), []];
  const future = kernel.requestExecute({ code }, true, { colab: { cell_id: id } });
  future.onIOPub = ({ header: { msg_type: type }, content }) => {
    if (type === "error") complaints.push(content.traceback.join("\n"));
    if (content.name === "stderr") complaints.push(content.text);
    if (type === "display_data") shownIn.set(content.transient?.display_id, port);
    if (["stream", "display_data", "execute_result"].includes(type)) {
      port.postMessage({ output: content });
    }
  };
  await future.done;
  return complaints;
};

window.ask = async (expression) => {
  const request = { code: "", silent: true, user_expressions: { expression } };
  return (await kernel.requestExecute(request).done).content.user_expressions.expression;
};
