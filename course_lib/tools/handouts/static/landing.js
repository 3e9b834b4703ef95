// Arriving at a place in a page. A result of search adds ?mark=, with the words that it matched.
(() => {
  const target = [...document.querySelectorAll("main [id]")].find(({ id }) => {
    return location.hash === `#${encodeURIComponent(id)}`;
  });
  if (!target) return;
  const words = new URLSearchParams(location.search).get("mark");

  function mark() {
    const symbols = words.match(/\\[a-zA-Z]+/g) ?? [];
    for (const formula of target.querySelectorAll("span.math")) {
      formula.classList.toggle("marked", symbols.some((tex) => formula.textContent.includes(tex)));
    }
    const each = words.match(/(?<![\\\p{L}])[\p{L}\p{M}\d.'’]+/gu);
    if (!each) return;
    const any = each.map((word) => word.replaceAll(".", "\\.")).join("|");
    const pattern = new RegExp(`((?<!\\p{L})(?:${any})(?![\\p{Ll}]))`, "u");
    const walker = document.createTreeWalker(target, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((text) => !text.parentElement.closest(".math"))) {
      text.replaceWith(...text.data.split(pattern).map((part, i) => {
        return i % 2 ? Object.assign(document.createElement("mark"), { textContent: part }) : part;
      }));
    }
  }

  if (words !== null) {
    target.closest("details")?.setAttribute("open", "");
    target.classList.add("found");
    mark();
  }

  // Formulas and editors move the target as they arrive. Follow it until the reader takes over.
  let isFollowing = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  for (const kind of ["wheel", "touchmove", "keydown", "pointerdown", "hashchange"]) {
    addEventListener(kind, () => (isFollowing = false), { passive: true });
  }
  function land() {
    if (!isFollowing) return;
    target.scrollIntoView();
    target.querySelector("mark")?.scrollIntoView({ block: "nearest" }); // in a long passage
  }
  new ResizeObserver(land).observe(document.querySelector("main"));
  addEventListener("typeset", land);
})();
