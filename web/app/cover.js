// What covers the canvas while the lab loads, or once it cannot go on.

import { word } from "./words.js";

const [bar, message, button] = ["progress", "p", "button"].map((name) => document.querySelector(`#cover ${name}`));
const state = document.body.dataset;

export function showProgress(share) {
  bar.value = share;
  message.textContent = word(share < 1 ? "loading" : "starting");
}

export function uncover() {
  if (state.state === "loading") state.state = "ready";
}

/** The first failure is the cause of any others. */
export function showFailure(name) {
  if (state.state === "failed") return;
  state.state = "failed";
  message.textContent = word(name);
  Object.assign(button, { hidden: false, textContent: word("reload"), onclick: () => location.reload() });
}
