// Search and filters for an analysis, in the page and in the report of `plan-lcs asks`.
// The listeners are on the document, since the page replaces its analysis.

// The button that was last pressed, for each analysis's form.
const pressed = new WeakMap();
const known = new WeakMap();

function plain(text) {
  const straight = text.replace(/[‘’‛ʼ´`′]/g, "'").replace(/[“”„]/g, '"').replace(/[‐‑–—]/g, "-");
  return straight.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "").replace(/\s+/g, " ").toLowerCase();
}

// Only the message's own words are searched, or "money" would find each gist that says there is none.
function about(turn) {
  if (!known.has(turn)) {
    const text = plain([...turn.querySelectorAll(".said, [data-searched]")].map((each) => each.textContent).join(" "));
    known.set(turn, { text, counted: JSON.parse(turn.dataset.counted), channels: JSON.parse(turn.dataset.channels) });
  }
  return known.get(turn);
}

// A null phrase stands for any in its list.
function holds(turn, list, phrase) {
  return about(turn).counted.some((each) => each[0] === list && (phrase === null || each[1] === phrase));
}

function finder(word, whole) {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(whole ? `(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])` : literal, "u");
  return (turn) => pattern.test(about(turn).text);
}

function chosenBy({ row, channels, counted }) {
  if (row) return (turn) => turn.id === row;
  const wanted = JSON.parse(channels ?? counted);
  if (channels) return (turn) => about(turn).channels.some((each) => wanted.includes(each));
  return (turn) => holds(turn, ...wanted);
}

function filter(form) {
  const { words, whole, speaker, category, requests } = Object.fromEntries(new FormData(form));
  const button = pressed.get(form);
  const tests = [
    ...plain(words).split(" ").filter(Boolean).map((word) => finder(word, whole)),
    speaker && ((turn) => turn.dataset.speaker === speaker),
    requests && ((turn) => holds(turn, "requests", null)),
    button && chosenBy(button),
  ].filter(Boolean);
  const turns = [...document.querySelectorAll(".turn[data-counted]")];
  const passing = turns.filter((turn) => tests.every((test) => test(turn)));
  const under = (name) => passing.filter((turn) => !name || holds(turn, "categories", name));
  for (const option of form.elements.category.querySelectorAll("[data-name]")) {
    option.textContent = `${option.dataset.name} (${under(option.value).length})`;
  }
  const shown = new Set(under(category));
  for (const turn of turns) turn.hidden = !shown.has(turn);
  const only = button ? `, ${button.only}` : "";
  document.getElementById("shown").textContent = `Showing ${shown.size} of ${turns.length}${only}.`;
}

function clear(form) {
  pressed.delete(form);
  for (const name of ["words", "speaker", "category"]) form.elements[name].value = "";
  for (const name of ["whole", "requests"]) form.elements[name].checked = false;
}

function onFilters(type, act) {
  document.addEventListener(type, (event) => {
    const form = event.target.closest("#filters");
    if (!form) return;
    event.preventDefault();
    act?.(form, event.target);
    filter(form);
  });
}

onFilters("submit");
onFilters("reset", clear);
// A count belongs to one speaker, and a search should not be kept to one message or campaign.
onFilters("input", (form, field) => (field.name === "speaker" || !pressed.get(form)?.counted) && pressed.delete(form));

document.addEventListener("click", (event) => {
  const button = event.target.closest("button.count")?.dataset;
  if (!button) return;
  const form = document.getElementById("filters");
  clear(form);
  form.elements.speaker.value = button.speaker ?? "";
  pressed.set(form, button);
  filter(form);
  document.getElementById("shown").focus({ preventScroll: true });
  form.scrollIntoView();
});

// After Back, a browser fills the fields in again, just after this event and with none of its own.
addEventListener("pageshow", () => setTimeout(() => document.querySelectorAll("#filters").forEach(filter)));
