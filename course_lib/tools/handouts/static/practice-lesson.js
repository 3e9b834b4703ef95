// A lesson's page: a box for each exercise, one Python for them all, and the notebook to download.
import { Box } from "./practice-box.js";
import { loadEditor } from "./practice-editor.js";
import { Python } from "./practice-python.js";

async function loadWorkbook(stem) {
  const response = await fetch(`practice/${stem}.json`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.json();
}

class Lesson {
  #boxes = new Map(); // by their cells' places in the notebook
  #prepared = null;

  constructor(notebook, createEditor, python) {
    Object.assign(this, { notebook, createEditor, python });
  }

  add(exercise, frame) {
    this.#boxes.set(exercise.cell, new Box(exercise, frame, this));
  }

  // An unseen check while the reader types loads Python, and all that this exercise needs.
  prepare(box) {
    if (this.#prepared === box) return;
    this.#prepared = box;
    this.python.ask(this.#question(box, box.solution || box.exercise.stub)).catch(() => {});
  }

  ask(box, signal, onRun) {
    const reply = this.python.ask(this.#question(box, box.code), signal, onRun);
    reply.catch(() => (this.#prepared = null));
    return reply;
  }

  #question({ exercise, label, solution }, code) {
    const above = this.notebook.cells.slice(0, exercise.cell).flatMap((cell, place) => {
      const box = this.#boxes.get(place);
      if (box) return { code: box.code, label: box.label, stub: box.exercise.stub };
      return cell.cell_type === "code" ? { code: cell.source } : [];
    });
    return { cells: [...above, { code, label }], checks: exercise.checks, topics: exercise.topics, solution };
  }

  withAnswers() {
    const cells = this.notebook.cells.map((cell, place) => {
      const box = this.#boxes.get(place);
      if (!box || box.code === box.exercise.stub) return cell;
      return { ...cell, source: `${box.code.trimEnd()}\n\n\n${box.exercise.checks}`.trimEnd() };
    });
    return { ...this.notebook, cells };
  }
}

function download(name, notebook) {
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

export async function start({ lesson: stem, runtime: folder }) {
  const runtime = new URL(`${folder}/`, location.href);
  const [{ notebook, exercises }, createEditor] = await Promise.all([loadWorkbook(stem), loadEditor(runtime)]);
  const lesson = new Lesson(notebook, createEditor, new Python(runtime));
  // They are matched by their stubs, since a browser may have kept a page from an earlier build.
  const stubs = () => [...document.querySelectorAll(".exercise > pre.code")];
  for (const exercise of exercises) {
    const stub = stubs().find((each) => each.textContent.trim() === exercise.stub.trim());
    if (stub) lesson.add(exercise, stub.parentElement);
  }
  const section = document.querySelector(".download");
  section.querySelector("button").onclick = () => download(`${stem}.ipynb`, lesson.withAnswers());
  section.hidden = false;
  if (stubs().length) throw new Error("The exercise has changed since this page was built.");
}
