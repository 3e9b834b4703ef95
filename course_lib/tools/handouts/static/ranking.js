// Finding the passages that answer a query, best first.

const passages = [];
const forms = new Map(); // each form in the course, and how many passages have it
const vocabulary = new Set();

const CODE = /\b(?:(?:cl|np)\.|[a-z]+_)[a-z][\w.]+/gi; // a name in code is sought as a phrase

const bare = (text) => wordsOf(text).map(({ word }) => word);
const spelt = (words) => words.map((word) => word.form).join(" ");
const isNumbered = (words) => words.length === 2 && /^\d/.test(words[1].plain); // Figure 5.2

// Names for one thing: students' words for the course's, and then each term of the glossary.
const synonyms = ["normalise, standardise", "choose, pick, tune", "decrease, fall", "image, picture"]
  .map((names) => names.split(",").map(bare));

// Each page's script in search/ calls this.
function addToSearch({ address, number, terms, passages: all }) {
  const [first] = all;
  const page = { address, number, title: number ? `${number} · ${first.text}` : first.text };
  if (number) first.names.push(`Lesson ${number}`);
  page.words = bare(`${first.names.join(" ")} ${first.text}`);
  const named = terms.map((names) => names.map(bare));
  synonyms.push(...named.filter((names) => names.length > 1));
  const defined = new Set(named.flat().map(spelt));
  const byId = new Map(all.map((passage) => [passage.id, passage]));
  for (const passage of all) {
    const places = wordsOf(passage.text);
    const words = places.map(({ word }) => word);
    const title = byId.get(passage.section) ?? first;
    const names = passage.names.map(bare).map((words) => {
      // A term is in bold in several lessons, but only the first in its own lesson defines it.
      return { words, worth: isNumbered(words) ? 6 : defined.delete(spelt(words)) ? 5 : 2 };
    });
    if (title === passage) names.push({ words, worth: passage === first ? 3 : 2.2 });
    Object.assign(passage, { page, title, places, words, names });
    names.push(...introduced(passage));
    const every = [...words, ...names.flatMap((name) => name.words)];
    every.forEach((word) => vocabulary.add(word));
    for (const form of new Set(every.map((word) => word.form))) {
      forms.set(form, (forms.get(form) ?? 0) + 1);
    }
    passages.push(passage);
  }
}

// A symbol is taken to be defined where a formula opens with it, beside a term or in the glossary.
function introduced({ text, tag, places, words, names }) {
  const near = (i) => ` ${spelt(words.slice(Math.max(0, i - 5), i + 8))} `;
  return places.flatMap(({ word, written, at }, i) => {
    if (written[0] !== "\\" || !text.endsWith("\\(", at)) return [];
    const beside = names.filter((name) => {
      return !isNumbered(name.words) && near(i).includes(` ${spelt(name.words)} `);
    });
    const worth = 0.6 * Math.max(tag === "dd" && i < 8 ? 4 : 0, ...beside.map((name) => name.worth));
    return [{ words: [word], worth }];
  });
}

// The ways to cut a word into a few of the course's, as "minibatch" into "mini" and "batch".
function* cuts(plain, most = 3) {
  for (let i = 1; i < plain.length && most > 1; i++) {
    const [head, tail] = [analysed(plain.slice(0, i)), analysed(plain.slice(i))];
    if (!forms.has(head.form) || head.plain === "a") continue;
    if (forms.has(tail.form) && tail.plain !== "s") yield [head, tail];
    for (const rest of cuts(tail.plain, most - 1)) yield [head, ...rest];
  }
}

const alike = (test) => new Set([...vocabulary].filter(test));
const sameForm = (word) => alike((other) => other.form === word.form);

// A reading is a run of words that a passage may have in place of those typed at `from` to `to`.
// Its `run` has a set of words for each place, and its `worth` is 1 if it is what was typed.
function readingsOf(typed) {
  const readings = [];
  const add = (from, to, worth, run) => {
    if (run.every((words) => words.size)) readings.push({ from, to, worth, run });
  };
  typed.forEach(({ word, isQuoted }, i) => {
    const { plain, form, root } = word;
    add(i, i, 1, [sameForm(word)]);
    if (/\d/.test(plain) || plain.length > 30) return;
    if (!SMALL.has(plain)) for (const words of cuts(plain)) add(i, i, 1, words.map(sameForm));
    const next = typed[i + 1]?.word;
    if (next && plain !== "a") add(i, i + 1, 1, [sameForm(analysed(plain + next.plain))]);
    if (isQuoted || SMALL.has(plain)) return;
    add(i, i, 0.75, [alike((other) => other.root === root && other.form !== form)]);
    const isFound = () => passages.some((passage) => {
      return readings.some((each) => each.to >= i && placesOf(each, passage.words).length);
    });
    // A word that the course does not have may be unfinished, or mistyped.
    if (plain.length > 2 && !forms.has(form) && !isFound()) {
      add(i, i, 0.75, [alike((other) => other.plain.startsWith(plain))]);
      const isNear = (other) => isSlip(other.plain, plain) || isSlip(other.form, form);
      if (plain.length > 4 && !isFound()) add(i, i, 0.75, [alike(isNear)]);
    }
  });
  const words = typed.map(({ word }) => word);
  for (const names of synonyms) {
    for (const name of names) {
      const from = words.findIndex((_, i) => spelt(words.slice(i, i + name.length)) === spelt(name));
      if (from < 0 || typed[from].isQuoted) continue;
      for (const other of names.filter((other) => other !== name)) {
        add(from, from + name.length - 1, 0.75, other.map(sameForm));
      }
    }
  }
  return readings;
}

function placesOf({ run }, words) {
  const found = [];
  for (let at = 0; at + run.length <= words.length; at++) {
    if (run[0].has(words[at]) && run.every((set, i) => set.has(words[at + i]))) found.push(at);
  }
  return found;
}

// Where some words match the query: `start` and `end` count those words.
function hitsIn(words, readings) {
  return readings.flatMap((reading) => {
    return placesOf(reading, words).map((start) => {
      return { ...reading, start, end: start + reading.run.length - 1 };
    });
  });
}

// The words of a query, each with its share of the weight. Rare words weigh more.
function parsed(query) {
  query = query.replace(/lesson 0?(\d+),? (exercise|problem|figure|equation) (\d+)$/i, "$2 $1.$3");
  const quoted = /["“”„]/.test(query) ? query : query.replace(CODE, '"$&"');
  const typed = quoted.slice(0, 300).split(/["“”„]/).flatMap((part, i) => {
    return bare(part).map((word) => ({ word, isQuoted: i % 2 ? i : 0 }));
  });
  // "Mean" is a subject too, except at the end of "What does it mean?"
  const isSmall = ({ word }, i) => SMALL.has(word.plain)
    && !(word.form === "mean" && (i < typed.length - 1 || !/^what/.test(typed[0].word.plain)));
  const asks = typed.some((each, i) => !isSmall(each, i));
  const weights = typed.map((each, i) => {
    if (asks && isSmall(each, i)) return 0;
    return Math.log(1 + passages.length / Math.max(forms.get(each.word.form) ?? 0, 10));
  });
  const total = weights.reduce((a, b) => a + b, 0);
  return typed.map((each, i) => ({ ...each, share: weights[i] / total }));
}

// For each word typed, the worth of its best match.
function matched(typed, hits) {
  const best = typed.map(() => 0);
  for (const { from, to, worth } of hits) {
    for (let i = from; i <= to; i++) best[i] = Math.max(best[i], worth);
  }
  return best;
}

const weighed = (typed, worths) => typed.reduce((sum, { share }, i) => sum + share * worths[i], 0);
const follows = (a, b) => b.from === a.to + 1 && b.start === a.end + 1;

// The hits that make up the typed words `from` to `to`, one straight after another.
function phrases(hits, from, to) {
  const onwards = (hit) => hit.to >= to
    ? [[hit]]
    : hits.filter((next) => follows(hit, next)).flatMap(onwards).map((rest) => [hit, ...rest]);
  return hits.filter((hit) => hit.from <= from && from <= hit.to).flatMap(onwards);
}

// How well a passage answers the query, with the hits to mark. Nothing, if it does not.
function judged(passage, typed, readings, query) {
  let hits = hitsIn(passage.words, readings);
  for (const quote of new Set(typed.map((each) => each.isQuoted).filter(Boolean))) {
    const inside = typed.flatMap((each, i) => (each.isQuoted === quote ? [i] : []));
    const whole = phrases(hits, inside[0], inside.at(-1)).flat();
    if (!whole.length) return;
    hits = hits.filter((hit) => typed[hit.from].isQuoted !== quote || whole.includes(hit));
  }
  const names = passage.names.map((name) => ({ ...name, hits: hitsIn(name.words, readings) }));
  const own = matched(typed, [...hits, ...names.flatMap((name) => name.hits)]);
  if (!weighed(typed, own)) return;
  const [inTitle, inPage] = [passage.title, passage.page].map(({ words }) => {
    return matched(typed, hitsIn(words, readings));
  });
  const best = own.map((worth, i) => Math.max(worth, 0.8 * inTitle[i], 0.6 * inPage[i]));

  // To be named by the query counts most, and then to have its words side by side, and often.
  const naming = names.map(({ words, worth, hits }) => {
    const said = words.filter((word, i) => {
      return SMALL.has(word.plain) || hits.some((hit) => hit.start <= i && i <= hit.end);
    });
    const share = weighed(typed, matched(typed, hits));
    return share && worth * (share * said.length / words.length) ** 2;
  });
  const joined = hits.filter((a) => {
    return a.to > a.from || hits.some((b) => follows(a, b) || follows(b, a));
  });
  hits = hits.filter((hit) => typed[hit.from].share || typed[hit.to].share || typed[hit.from].isQuoted);
  const often = hits.length / (hits.length + 2 + passage.words.length / 100);
  const isVerbatim = query.match(CODE)?.every((name) => passage.text.includes(name));
  const merit = 1 + Math.max(0, ...naming) + weighed(typed, matched(typed, joined)) + often
    + 0.4 * weighed(typed, inTitle) + 0.3 * weighed(typed, inPage) + (isVerbatim ? 8 : 0);
  const isAside = passage.title.text === "Further reading" || (passage.tag === "pre" && !naming.some(Boolean));
  const standing = (passage.fold ? 0.7 : 1) * (isAside ? 0.6 : 1) * (passage.page.number ? 1 : 0.9);
  const cover = weighed(typed, best.map(Math.sign));
  return { passage, hits, cover, score: weighed(typed, best) ** 2 * merit * standing };
}

// The best passage of each section that has all the words or, failing that, most of them.
function ranked(query) {
  const typed = parsed(query);
  const readings = readingsOf(typed);
  const judgements = passages.flatMap((passage) => judged(passage, typed, readings, query) ?? []);
  const isWhole = ({ cover }) => cover > 0.999;
  const isExact = judgements.some(isWhole);
  const isSentence = typed.length > 3;
  const sections = new Map();
  for (const each of judgements.sort((a, b) => b.score - a.score)) {
    const isEnough = isWhole(each) || ((isSentence || !isExact) && each.cover > 0.55);
    if (isEnough && !sections.has(each.passage.title)) sections.set(each.passage.title, each);
  }
  return { found: [...sections.values()], isExact };
}
