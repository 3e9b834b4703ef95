// One exercise's box: its editor, its buttons and its verdict.
import * as store from "./practice-store.js";

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export class Box {
  #lesson;
  #part;
  #editor;
  #known; // the code as this tab last read or saved it
  #running = null;

  // `exercise` is from the lesson's workbook, and `frame` is its place on the page.
  constructor(exercise, frame, lesson) {
    this.exercise = exercise;
    this.label = frame.querySelector("h3 > span").textContent;
    this.solution = frame.querySelector(".solution pre")?.textContent ?? "";
    this.#lesson = lesson;
    const box = document.getElementById("answer-box").content.firstElementChild.cloneNode(true);
    const part = (this.#part = (name) => box.querySelector(`.${name}`));
    frame.querySelector(":scope > pre.code").replaceWith(box);
    box.setAttribute("aria-label", this.label);
    frame.dataset.name = exercise.name;

    this.#known = this.#saved();
    this.#editor = lesson.createEditor(part("editor"), this.#known, {
      begin: () => lesson.prepare(this),
      edit: () => this.#edited(),
      check: () => this.#check(),
      leave: () => part("check").focus(),
    });
    part("keys").id = `${frame.id}-keys`;
    this.#editor.textarea.setAttribute("aria-label", `Your answer to ${this.label}`);
    this.#editor.textarea.setAttribute("aria-describedby", part("keys").id);
    part("check").onclick = () => this.#check();
    part("stop").onclick = () => this.#running?.abort();
    part("reset").onclick = ({ detail }) => detail < 2 && this.#reset();
    part("restore").onclick = ({ detail }) => detail < 2 && this.#restore();
    store.whenChanged(() => this.#refresh());
    this.#refresh();
  }

  get code() {
    return this.#editor.value;
  }

  #saved() {
    return store.read(this.exercise.name).code ?? this.#known ?? this.exercise.stub;
  }

  #save(changes) {
    const trouble = store.update(this.exercise.name, changes);
    const line = this.#part("unsaved");
    if (line.textContent !== trouble) Object.assign(line, { textContent: trouble, hidden: !trouble });
    this.#refresh();
  }

  #edited() {
    if (this.code === this.#known) return;
    // What another tab wrote without this one hearing of it is put aside, and not lost.
    const unseen = this.#saved() === this.#known ? [] : [this.#saved()];
    this.#save({ code: this.code, earlier: [...unseen, ...store.read(this.exercise.name).earlier] });
  }

  #reset() {
    this.#save({ code: this.exercise.stub, earlier: [this.code, ...store.read(this.exercise.name).earlier] });
    this.#part("restore").focus();
  }

  // What it replaces goes to the back of the queue, so pressing again and again shows every version.
  #restore() {
    const [code, ...rest] = store.read(this.exercise.name).earlier;
    this.#save({ code, earlier: this.code === this.exercise.stub ? rest : [...rest, this.code] });
    if (this.#part("restore").hidden) this.#part("check").focus();
  }

  #refresh() {
    const { name, stub } = this.exercise;
    const [before, code] = [this.#known, (this.#known = this.#saved())];
    if (code !== this.code) this.#editor.setOptions({ value: code });
    if (code !== before) this.#part("result").classList.add("stale");
    this.#part("reset").hidden = code === stub;
    this.#part("restore").hidden = !store.read(name).earlier.length;
    this.#part("state").textContent = store.isSolved(name) ? "✓ Solved" : "";
  }

  async #check() {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    const [code, result, stop] = [this.code, this.#part("result"), this.#part("stop")];
    const wait = (words) => result.replaceChildren(element("p", "waiting", words));
    const slow = setTimeout(() => (stop.hidden = false), 300);
    result.className = "result";
    delete result.dataset.status;
    wait("Starting Python…");
    let status = "not checked";
    try {
      const reply = await this.#lesson.ask(this, signal, () => wait("Checking…"));
      result.innerHTML = reply.html; // in which Python has escaped all that the reader wrote
      if (reply.printed) result.prepend(element("pre", "printed", reply.printed));
      status = reply.status;
    } catch (error) {
      result.replaceChildren(element("div", "remark", element("strong", "", "Not checked."), ` ${error.message}`));
    }
    for (const text of result.querySelectorAll("pre")) text.tabIndex = 0; // as it may scroll
    clearTimeout(slow);
    if (document.activeElement === stop) this.#part("check").focus();
    stop.hidden = true;
    this.#running = null;
    if (status === "right") this.#save({ passed: code });
    else if (status !== "not checked" && store.read(this.exercise.name).passed === code) this.#save({ passed: null });
    result.classList.toggle("stale", code !== this.code);
    result.dataset.status = status;
  }
}
