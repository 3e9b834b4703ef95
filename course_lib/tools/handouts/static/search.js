const sections = [];

// Each lesson's script in search/ calls this.
function addToSearch(lesson, rows) {
  for (const [address, title, text] of rows) sections.push({ lesson, address, title, text });
}

// A word is found at the start of a word, in either case, and in British or American spelling.
function pattern(word) {
  const escaped = word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/(?<=i)[sz]/gi, "[sz]");
  return new RegExp(`(?<![\\p{L}\\\\])${escaped}`, "giu");
}

function score(section, words) {
  let total = 0;
  for (const word of words) {
    const count = (text) => (text.match(word) ?? []).length;
    const [inTitle, inText] = [count(section.title), count(section.text)];
    if (!inTitle && !inText) return 0;
    total += 5 * inTitle + 2 * count(section.lesson) + Math.sqrt(inText);
  }
  return total;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// About thirty words round the first match, with the matches marked and no formula cut in two.
function excerpt(text, words) {
  const any = new RegExp(words.map((word) => word.source).join("|"), "iu");
  const tokens = text.match(/(?:\\\(.*?\\\)|\S)+/g) ?? [];
  const start = Math.max(0, tokens.findIndex((token) => any.test(token)) - 10);
  const shown = tokens.slice(start, start + 32).flatMap((token) => {
    return [any.test(token) ? element("mark", token) : token, " "];
  });
  return element("p", start ? "… " : "", ...shown, start + 32 < tokens.length ? "…" : "");
}

function search(query) {
  const words = query.split(/\s+/).filter(Boolean).map(pattern);
  const found = sections
    .map((section) => ({ ...section, score: score(section, words) }))
    .filter((section) => section.score > 0)
    .sort((a, b) => b.score - a.score);
  const items = found.slice(0, 40).map(({ lesson, address, title, text }) => {
    const link = Object.assign(element("a", title), { href: address });
    return element("li", link, element("small", lesson), excerpt(text, words));
  });
  const results = document.getElementById("results");
  MathJax.typesetClear?.([results]);
  results.replaceChildren(...items);
  MathJax.typeset?.([results]);
  const tally = `${found.length || "No"} section${found.length === 1 ? "" : "s"} found`;
  const cut = found.length > items.length ? `; these are the best ${items.length}` : "";
  document.getElementById("count").textContent = words.length ? `${tally}${cut}.` : "";
}

addEventListener("DOMContentLoaded", () => {
  const box = document.getElementById("query");
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", () => search(box.value));
  search(box.value);
});
