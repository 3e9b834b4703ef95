// The search page: its box, its list of results, and the query in its address.

const MOST_SHOWN = 40;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// About thirty words where the matches are thickest, marked, and with no formula cut in two.
function excerpt({ text, tag }, marked) {
  const pattern = tag === "pre" ? /\S+/g : /(?:\\\(.*?\\\)|\\\[.*?\\\]|\S)+/g;
  const tokens = [...text.matchAll(pattern)].map(({ 0: token, index }) => {
    const matches = marked.filter(({ at }) => index <= at && at < index + token.length);
    return { token: tag === "pre" ? token : token.replace(/\\\[(.*)\\\]/, inLine), matches };
  });
  const variety = (from) => {
    const matches = tokens.slice(from, from + 22).flatMap((each) => each.matches);
    return tokens[from].matches.length && new Set(matches.map(({ word }) => word.root)).size;
  };
  const best = tokens.reduce((most, _, i) => (variety(i) > variety(most) ? i : most), 0);
  const start = Math.max(0, Math.min(best - 10, tokens.length - 32));
  const shown = tokens.slice(start, start + 32).flatMap(({ token, matches }) => {
    return [matches.length ? element("mark", token) : token, " "];
  });
  const words = [start ? "… " : "", ...shown, start + 32 < tokens.length ? "…" : ""];
  return tag === "pre" ? element("p", element("code", ...words)) : element("p", ...words);
}

const inLine = (_, tex) => `\\(${tex.replace(/\\tag\{(.*?)\}/g, "\\quad\\text{($1)}")}\\)`;

function result({ passage, hits }) {
  const { page, title, places, fold } = passage;
  const marked = hits.flatMap(({ start, end }) => places.slice(start, end + 1));
  const words = [...new Set(marked.map(({ written }) => written))].join(" ");
  const link = element("a", title.text);
  link.href = `${page.address}?${new URLSearchParams({ mark: words })}#${passage.id}`;
  // A title is shown with the words that follow it, and an answer stays folded until asked for.
  const next = passages[passages.indexOf(passage) + 1];
  let shown = passage !== title ? excerpt(passage, marked) : "";
  if (!shown && next?.title === title && !next.fold) shown = excerpt(next, []);
  if (fold) shown = element("details", element("summary", fold), shown);
  return element("li", link, element("small", page.title), shown);
}

function search(query) {
  const { found, isExact } = ranked(query);
  const results = document.getElementById("results");
  MathJax.typesetClear?.([results]);
  results.replaceChildren(...found.slice(0, MOST_SHOWN).map(result));
  MathJax.typeset?.([results]);
  const tally = `${found.length || "No"} section${found.length === 1 ? "" : "s"} found`;
  const near = found.length && !isExact ? " with most of these words" : "";
  const cut = found.length > MOST_SHOWN ? `; these are the best ${MOST_SHOWN}` : "";
  document.getElementById("count").textContent = query.trim() ? `${tally}${near}${cut}.` : "";
  results.dataset.query = query;
}

addEventListener("DOMContentLoaded", () => {
  const box = document.getElementById("query");
  search((box.value = new URLSearchParams(location.search).get("q") ?? ""));
  let pause;
  box.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(() => {
      search(box.value);
      history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`); // for Back
    }, 120);
  });
});
