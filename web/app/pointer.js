// Shares the mouse and the fingers out between the browser and the program.

import { canvas } from "./keys.js";

export function sharePointer(isEmbedded) {
  const prevent = (event) => event.preventDefault();
  for (const type of ["contextmenu", "touchstart", "touchend"]) canvas.addEventListener(type, prevent, { passive: false });
  canvas.addEventListener("mousedown", (event) => event.button === 1 && prevent(event));
  canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));

  // A pinch on a trackpad comes as Ctrl with the wheel, though no key is down.
  let isCtrlDown = false;
  const follow = (event) => event.isTrusted && (isCtrlDown = Boolean(event.ctrlKey || event.metaKey));
  for (const type of ["keydown", "keyup", "pointermove"]) addEventListener(type, follow, { capture: true });
  const share = (event) => {
    // One who scrolls down a course page is not caught by the lab on the way.
    if (isCtrlDown || (isEmbedded && !document.hasFocus())) event.stopPropagation();
    else if (event.target === canvas) prevent(event);
  };
  addEventListener("wheel", share, { capture: true, passive: false });
}
