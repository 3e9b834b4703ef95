// Makes a slide's words smaller until they fit the room that they have.
function fit(words) {
  const stage = words.parentElement;
  const room = stage.clientHeight * (stage.matches(".above") ? 0.5 : 1);
  const fits = () => words.offsetHeight <= room && words.scrollWidth <= words.clientWidth + 1;
  for (let size = 0.97; !fits() && size > 0.1; size *= 0.97) words.style.setProperty("--fit", size);
}

// Until reveal.js starts, every slide is laid out at its full size, and can be measured.
window.afterMaths = async () => {
  document.querySelectorAll(".words").forEach(fit);
  // The speaker's window has none of MathJax's styles, but it can show MathML.
  for (const formula of document.querySelectorAll(".notes mjx-container")) {
    formula.replaceWith(formula.querySelector("math"));
  }
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0.02,
    center: false,
    display: "flex",
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
  document.querySelector(".reveal").removeAttribute("role"); // reveal.js calls it an application
};

// While a control has the focus, reveal.js ignores every key. The control keeps only its own.
addEventListener("keydown", (event) => {
  if (event.target.matches("input") && !/^(Arrow|Home|End|Tab|Shift)/.test(event.key)) {
    if (/^( |Page)/.test(event.key)) event.preventDefault();
    event.target.blur();
  }
}, true);
