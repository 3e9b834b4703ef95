(async (root) => {
  const bytes = Uint8Array.from(atob(root.dataset.frames), (letter) => letter.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { parts, frames } = await new Response(unzipped).json();
  // A shadow root keeps the SVG's ids and styles apart from the page's.
  const moving = root.querySelector(".explorer-moving").attachShadow({ mode: "open" });
  const paint = () => {
    let frame = 0;
    for (const control of root.querySelectorAll(".explorer-control")) {
      const input = control.querySelector("[type=range], :checked");
      const texts = input.type === "range" && JSON.parse(input.dataset.texts);
      frame = frame * (texts || control.querySelectorAll("input")).length + Number(input.value);
      if (texts) {
        const shown = Object.assign(document.createElement("span"), { textContent: texts[input.value] });
        control.querySelector("output").replaceChildren(shown);
        input.setAttribute("aria-valuetext", texts[input.value]);
      }
    }
    const [caption, recipe] = frames[frame];
    const svg = recipe.map((part) => parts[part]).join("");
    moving.innerHTML = "<style>svg{display:block;width:100%;height:100%}</style>" + svg;
    root.querySelector(".explorer-caption span").textContent = caption;
  };
  root.addEventListener("input", paint);
  // On coming back to the page, WebKit resets the form, which also flattens each output.
  addEventListener("pageshow", () => setTimeout(paint));
  root.addEventListener("submit", (event) => event.preventDefault()); // Enter would reload the page
  // Arrow keys on a control move that control, and do not turn the page or the slide.
  root.addEventListener("keydown", (event) => {
    if (/^(Arrow|Home|End)/.test(event.key)) event.stopPropagation();
  });
  paint();
  root.dataset.ready = "true";
})(document.currentScript.parentElement);
