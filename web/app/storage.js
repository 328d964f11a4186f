// The browser's storage, which may be full or blocked.

const PREFIX = "physics-lab:";

export function read(key) {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns the name of the exception, if there is one. */
export function write(key, text) {
  try {
    localStorage.setItem(PREFIX + key, text);
    return undefined;
  } catch (error) {
    return error.name;
  }
}

export function remove(key) {
  if (read(key) !== undefined) localStorage.removeItem(PREFIX + key);
}

export function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
