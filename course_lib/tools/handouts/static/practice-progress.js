// The front page: how many of each lesson's exercises the reader has solved.
import { isSolved, whenChanged } from "./practice-store.js";

function show(line, names, words) {
  const bar = Object.assign(document.createElement("progress"), { max: names.length });
  bar.value = names.filter(isSolved).length;
  bar.setAttribute("aria-hidden", "true");
  line.replaceChildren(bar, ` ${bar.value} of ${names.length} ${words}`);
  line.hidden = false;
}

export function start() {
  const lines = [...document.querySelectorAll(".progress")];
  const namesOf = (line) => line.dataset.answers.split(" ");
  const refresh = () => {
    for (const line of lines) show(line, namesOf(line), "solved");
    show(document.querySelector(".progress-total"), lines.flatMap(namesOf), "exercises solved in this browser");
  };
  refresh();
  whenChanged(refresh);
}
