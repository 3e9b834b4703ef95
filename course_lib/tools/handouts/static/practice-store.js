// A reader's answers, in localStorage. Each has an entry of its own, so that tabs do not undo each
// other's work, and the entry's key has the site's folder, so that courses do not share them.
//
// An entry is { format, code, passed, earlier }. `passed` is the code that last passed its check,
// and `earlier` holds the versions that were put aside, the latest first.
const FORMAT = 1;
const MOST_EARLIER = 10;
const PREFIX = `gradients-and-bits:${new URL("..", import.meta.url).pathname}:`;
const NOT_SAVED = "Before you leave, download the notebook at the end of the lesson.";

const unsaved = new Map(); // the entries that the browser would not take

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function read(name) {
  const entry = unsaved.get(name) ?? stored(name);
  const isSound = entry?.format === FORMAT && typeof entry.code === "string" && Array.isArray(entry.earlier);
  return isSound ? entry : { format: FORMAT, code: null, passed: null, earlier: [] };
}

export function isSolved(name) {
  const { code, passed } = read(name);
  return code !== null && code === passed;
}

// Returns what to tell the reader if the change could not be saved.
export function update(name, changes) {
  const entry = { ...read(name), ...changes };
  entry.earlier = [...new Set(entry.earlier)].slice(0, MOST_EARLIER);
  unsaved.set(name, entry);
  if (stored(name)?.format > FORMAT) {
    return `This answer is not being saved, as a newer version of the site has saved one. ${NOT_SAVED}`;
  }
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(entry));
  } catch {
    return `This answer is not being saved, as the browser's storage is blocked or full. ${NOT_SAVED}`;
  }
  unsaved.delete(name);
  return "";
}

// A page that the browser had put to sleep may have missed what other tabs did.
export function whenChanged(listener) {
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, listener);
}
