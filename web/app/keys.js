// Shares the keys out between the browser and the program, and presses keys for the page.

export const canvas = document.querySelector("#lab");
export const isMac = () => /Mac|iPhone|iPad/.test(navigator.platform);

/** With Ctrl or Cmd, these edit the text of a box. */
const EDITING = ["arrowleft", "arrowright", "home", "end", "backspace", "delete", "enter"];
const MODIFIERS = ["Control", "Meta", "Shift", "Alt", "AltGraph"];

/** On a layout without Latin letters a key is the one that a US keyboard has there. */
function nameOf(event) {
  return (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
}

function isOurs(event, isTyping) {
  const name = nameOf(event);
  if (MODIFIERS.includes(event.key) || event.getModifierState("AltGraph")) return true;
  if (/^f\d+$|^browser|^audio|^media/.test(name) || (name === "insert" && event.shiftKey)) return false;
  // Ctrl with Alt types on Windows, and so does Alt on a Mac.
  if (event.altKey) return isTyping && (event.ctrlKey || isMac());
  if (!event.ctrlKey && !event.metaKey) return name !== "tab" || isTyping;
  if (name === "z" || (name === "y" && !isMac())) return true;
  return (["a", "c", "x"].includes(name) || (isTyping && EDITING.includes(name))) && !(event.shiftKey && name.length === 1);
}

export function shareKeys(isTyping) {
  const share = (event) => {
    if (!event.isTrusted || event.target !== canvas) return;
    if (isOurs(event, isTyping())) event.preventDefault();
    else event.stopPropagation();
  };
  addEventListener("keydown", share, { capture: true });
}

/** The code is that of no real key, so that one which is held stays held. */
function send(type, key, code) {
  canvas.dispatchEvent(new KeyboardEvent(type, { key, code }));
}

export function press(key) {
  send("keydown", key, "F22");
  send("keyup", key, "F22");
}

export function pressWithCommand(key) {
  const command = isMac() ? "Meta" : "Control";
  send("keydown", command, "F23");
  press(key);
  send("keyup", command, "F23");
}

/** A paused lab makes a frame only when there is input. */
export function wake() {
  send("keyup", "F24", "F24");
}
