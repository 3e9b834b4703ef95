// Cutting text into words, in forms that are the same however a word is spelt or inflected.

const listed = (text) => text.trim().split(/\s+/);
const paired = (text) => new Map(listed(text).map((pair) => pair.split(":")));

const SYMBOLS = paired(`α:alpha β:beta γ:gamma δ:delta ε:epsilon ζ:zeta η:eta θ:theta ι:iota
  κ:kappa λ:lambda μ:mu ν:nu ξ:xi π:pi ρ:rho σ:sigma ς:sigma τ:tau υ:upsilon φ:phi χ:chi ψ:psi
  ω:omega ∇:nabla ∂:partial ∑:sum ∞:infty √:sqrt`);
// The other commands in a formula, such as \top and \bar, only set it out.
const SPOKEN = new Set([...SYMBOLS.values(), ...listed("log exp max min arg cos sin det ell hat")]);
const SAME = paired(`matrices:matrix minima:minimum maxima:maximum optima:optimum indices:index
  criteria:criterion vertices:vertex hypotheses:hypothesis formulae:formula axes:axis grey:gray
  greyscale:grayscale artefact:artifact artefacts:artifact maths:math licence:license fig:figure
  eq:equation eqn:equation ex:exercise chapter:lesson lecture:lesson vs:versus infinity:infty`);
// Words that a question is built from, and that say nothing of its subject.
const SMALL = new Set(listed(`a about an and are as at be between by can could define definition
  did difference do does doesnt dont explain for from get happen happens have how i if in is isnt it
  its many me meaning mean means my need of on or should so tell that the there this to use used versus
  vs was we what when where whats which who why will with work works would you your`));

const SPELLINGS = [
  [/(?<=\w{3})our/, "or"],
  [/(?<=\w{2}[iy])z(?=[eai])/, "s"],
  [/(?<=\w{2}[tb])r(e|es|ed|ing)$/, "er"],
  [/(?<=\w{3})ogue(?=s?$)/, "og"],
  [/(?<=\w{2})ll/, "l"],
];
const INFLECTIONS = [
  [/(?<=\w{2})ie[sd]$/, "y"],
  [/(?<=\w[^sui])s$/, ""],
  [/(?<=[aeiouy]\w*[^e]|\w{3}i)(ed|ing)$/, ""],
  [/(?<=\w{3})e$/, ""],
  [/(?<=\w{2})([bdgmnprt])\1$/, "$1"],
  [/(?<=\w{2}a)s$/, ""], // as "bias" has lost its own
];
const ENDING = /(?<=\w{4})(ly|[ai]bl|[ai]bility|[ae]n[ct]y?|ity|ion|at|ic|is|iv|al|er|or|ur|y|i)$/;

const rewritten = (word, rules) => rules.reduce((now, rule) => now.replace(...rule), word);
const known = new Map();

// "Neighbours" and "neighbor" have one `form`. "Converges" and "convergence" have one `root`.
function analysed(plain) {
  if (!known.has(plain)) {
    const form = rewritten(SAME.get(plain) ?? plain, [...SPELLINGS, ...INFLECTIONS]);
    let root = form;
    while (ENDING.test(root)) root = root.replace(ENDING, "");
    known.set(plain, { plain, form, root });
  }
  return known.get(plain);
}

const WORD = /\\[a-zA-Z]+|\d+(?:\.\d+)*|[\p{sc=Greek}µ∇∂∑∞√]|(?:(?![\p{sc=Greek}µ])[\p{L}\p{M}])+(?:['’][st]\b)?/gu;

// Each word, with where it is in the text.
function wordsOf(text) {
  const words = [];
  for (const { 0: written, index: at } of text.matchAll(WORD)) {
    let plain = written.normalize("NFKD").toLowerCase();
    plain = plain.replace(/\p{M}|['’]s$|['’]|^\\(var)?|^0(?=\d$)/gu, "");
    if (written[0] === "\\" && !SPOKEN.has(plain)) continue;
    words.push({ word: analysed(SYMBOLS.get(plain) ?? plain), written, at });
  }
  return words;
}

// Is one word a slip of the finger for the other: a letter wrong, added, lost, or two swapped?
function isSlip(a, b) {
  if (Math.abs(a.length - b.length) > 1) return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const agree = (j, k) => a.slice(i + j) === b.slice(i + k);
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i] && agree(2, 2);
  return agree(1, 1) || agree(1, 0) || agree(0, 1) || swapped;
}
