const LARGEST = 2; // times the size on the site

// Scales a slide's content to the largest size at which all of it is on the stage.
function fit(stage) {
  const content = stage.firstElementChild;
  const fits = () =>
    content.getBoundingClientRect().height <= stage.getBoundingClientRect().height &&
    content.scrollWidth <= content.clientWidth;
  let zoom = LARGEST;
  do content.style.zoom = zoom;
  while (!fits() && (zoom *= 0.97) > 0.1);
}

// Until reveal.js starts, every slide is laid out at its full size, and can be measured.
window.afterMaths = async () => {
  document.querySelectorAll(".stage").forEach(fit);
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
};

// While a control has the focus, reveal.js ignores every key. These still turn the slide.
addEventListener("keydown", (event) => {
  if (event.target.matches("input") && [" ", "PageDown", "PageUp", "Escape"].includes(event.key)) {
    event.preventDefault();
    event.target.blur();
  }
}, true);
