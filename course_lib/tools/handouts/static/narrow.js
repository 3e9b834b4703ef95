// What is wider than the page: figures can be enlarged, formulas and code scrolled, and sentences wrapped.
(() => {
  const LEGIBLE = 0.85; // of the size at which a figure was drawn

  // A picture grows to its full size where it is, so that an explorer's controls stay beside it.
  // Returns a function that suits it to the width of the page.
  function enlargeable(picture) {
    const image = picture.querySelector("img") ?? picture;
    const width = Number(image.getAttribute("width"));
    const frame = Object.assign(document.createElement("div"), { className: "frame" });
    const button = Object.assign(document.createElement("button"), { className: "enlarge" });
    frame.style.setProperty("--full", `${width}px`);
    frame.setAttribute("role", "group");
    frame.setAttribute("aria-label", "Figure");
    picture.replaceWith(frame, button);
    frame.append(picture);

    const isEnlarged = () => frame.classList.contains("enlarged");
    function enlarge(on, across = 0) {
      frame.classList.toggle("enlarged", on);
      frame.scrollLeft = across * (width - frame.clientWidth); // what was tapped stays put
      button.textContent = on ? "Shrink the figure" : "Enlarge the figure";
      if (on) button.append(Object.assign(document.createElement("small"), {
        textContent: " Slide it sideways to see the rest.",
      }));
      if (on) frame.tabIndex = 0;
      else frame.removeAttribute("tabindex");
    }
    frame.addEventListener("click", ({ clientX }) => {
      const { left, width } = frame.getBoundingClientRect();
      if (!button.hidden) enlarge(!isEnlarged(), (clientX - left) / width);
    });
    button.addEventListener("click", () => enlarge(!isEnlarged()));
    for (const part of [frame, button]) {
      part.addEventListener("keydown", (event) => {
        const step = { ArrowLeft: -80, ArrowRight: 80 }[event.key];
        if (!isEnlarged() || event.altKey || event.metaKey || !(step || event.key === "Escape")) return;
        event.preventDefault();
        if (step) return frame.scrollBy(step, 0);
        button.focus();
        enlarge(false);
      });
    }
    enlarge(false);
    return () => {
      button.hidden = frame.clientWidth >= LEGIBLE * width;
      if (button.hidden) enlarge(false);
    };
  }

  // Of what a cell prints, a line without columns is a sentence. A table's lines stay whole.
  for (const printed of document.querySelectorAll("pre.printed")) {
    printed.replaceChildren(...printed.textContent.split(/(\n)/).map((line) => {
      if (/ {2}|\t|^\W/.test(line) || !line.includes(" ")) return line;
      return Object.assign(document.createElement("span"), { className: "sentence", textContent: line });
    }));
  }

  // The keyboard can scroll only what it can reach.
  function reach() {
    for (const wide of document.querySelectorAll("div.math, span.math > mjx-container, pre:not([class])")) {
      const { clientWidth: room, scrollWidth: wanted } = wide; // there is no room within a line
      if (room && wanted > room + 1) wide.tabIndex = 0;
      else wide.removeAttribute("tabindex");
    }
  }

  const figures = [...document.querySelectorAll("figure > img, .explorer-picture")].map(enlargeable);
  const fit = () => [...figures, reach].forEach((suit) => suit());
  fit();
  for (const kind of ["resize", "typeset"]) addEventListener(kind, fit);
  addEventListener("toggle", reach, true);
})();
