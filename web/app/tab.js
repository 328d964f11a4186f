// The address bar, and what the tab remembers through a reload.

const memory = { ...history.state };
let shown = location.hash;

export function recall(name) {
  return memory[name];
}

export function remember(values) {
  Object.assign(memory, values);
  write();
}

export function showFragment(fragment) {
  shown = fragment && `#${fragment}`;
  write();
}

/** The address bar goes back to the open scene, since the link may be damaged or the user may cancel. */
export function onLink(follow) {
  addEventListener("hashchange", () => {
    const link = location.hash;
    if (link && link !== shown) follow(link);
    write();
  });
}

function write() {
  try {
    history.replaceState(memory, "", location.pathname + location.search + shown);
  } catch {
    // A sandboxed frame has no history, and an address has a greatest length.
  }
}
