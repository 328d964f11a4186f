// A canvas brings up no keyboard on a touch screen. So a real box stands in for the program's, which follows it.

import { paste } from "./clipboard.js";
import { canvas, press, pressWithCommand } from "./keys.js";
import { word } from "./words.js";

const bar = document.querySelector("#typing");
const [box, button] = bar.elements;
const field = { hasFocus: false, hasLines: false, text: "" };
/** Whether the user's last deed was a touch, which the bar has not answered yet. */
let isTouched = false;

export const isTyping = () => field.hasFocus;

export function showTyping(hasFocus, hasLines, text) {
  Object.assign(field, { hasFocus, hasLines, text: text ?? (hasFocus ? field.text : "") });
  if (!hasFocus) close();
  else if (isTouched) open();
}

function open() {
  isTouched = false;
  button.textContent = word("done");
  Object.assign(box, { value: field.text, rows: field.hasLines ? 5 : 1, enterKeyHint: field.hasLines ? "enter" : "done" });
  bar.hidden = false;
  box.focus();
  if (!field.hasLines) box.select();
}

function close() {
  if (bar.hidden) return;
  canvas.focus({ preventScroll: true });
  bar.hidden = true;
}

function finish(event) {
  event.preventDefault();
  if (!field.hasLines) press("Enter");
  close();
}

export function offerTyping() {
  canvas.addEventListener("pointerdown", close);
  canvas.addEventListener("pointerup", (event) => (isTouched = event.pointerType !== "mouse"));
  canvas.addEventListener("keydown", (event) => event.isTrusted && (isTouched = false));
  // The program would take this for a switch to another window, and end the typing.
  addEventListener("blur", (event) => event.relatedTarget === box && event.stopPropagation(), { capture: true });
  box.addEventListener("input", () => {
    pressWithCommand("a");
    if (box.value) paste(box.value);
    else press("Backspace");
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && !field.hasLines && finish(event));
  bar.addEventListener("submit", finish);
}
