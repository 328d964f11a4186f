// The clipboard. A page may read it only while the user pastes.

import { canvas, pressWithCommand } from "./keys.js";
import { word } from "./words.js";

const waiting = [];

export const pasted = () => waiting.shift();

export function paste(text) {
  waiting.push(text);
  pressWithCommand("v");
}

export function onPaste(take) {
  const hear = (event) => {
    event.stopPropagation();
    if (document.activeElement === canvas) take(event.clipboardData.getData("text/plain"));
  };
  addEventListener("paste", hear, { capture: true });
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is not served over HTTPS has only the old way.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", fill);
    if (!document.execCommand("copy")) prompt(word("copyByHand"), text);
    removeEventListener("copy", fill);
  }
}
