// A text box with marks on its words. They are drawn on a copy of the text that lies behind it.

const WORD = /[\p{L}\p{N}]+/gu;

function spanOfLine(text, line) {
  const lines = text.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  return [start, start + (lines[line - 1]?.length ?? 0)];
}

// Where a fact stands, also if the text has been edited since. One that was reworded, as a table's row is, gets its line.
export function spanOf(text, { text: fact, line }, isCurrent) {
  const [start, end] = line ? spanOfLine(text, line) : [0, text.length];
  const pattern = new RegExp(`[$£€]?${(fact.match(WORD) ?? []).join("[^\\p{L}\\p{N}]+")}[%.!?]*`, "gu");
  const spans = [...text.matchAll(pattern)].filter(([words]) => words).map(({ index, 0: words }) => [index, index + words.length]);
  const inPlace = spans.find(([at]) => at >= start && at <= end);
  return inPlace ?? (isCurrent && line && end > start ? [start, end] : spans[0]);
}

export function showMistakeLine(box, line) {
  drawMarks(box, line ? [["mistaken", spanOfLine(box.value, line)]] : []);
  return line ? spanOfLine(box.value, line)[0] : 0;
}

// `marks` are pairs of a class and a span.
export function drawMarks(box, marks) {
  const [text, pieces] = [box.value, []];
  let at = 0;
  for (const [className, [start, end]] of marks.filter(([, span]) => span).sort((one, other) => one[1][0] - other[1][0])) {
    if (end <= at) continue;
    const mark = Object.assign(document.createElement("mark"), { className, textContent: text.slice(Math.max(at, start), end) });
    pieces.push(text.slice(at, start), mark);
    at = end;
  }
  box.previousElementSibling.replaceChildren(...pieces, `${text.slice(at)}\n`);
}
