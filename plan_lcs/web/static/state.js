// The page's one saved state: records by name, such as `bot:shop`, and a history of the steps that changed them.
// Each record is stored apart, and every tab hears of the others' changes, so no tab overwrites another's work.

const PREFIX = "plan-lcs 2 ";
const MAX_STEPS = 100;
const MAX_HISTORY_CHARACTERS = 1_500_000;
const TYPING_MILLISECONDS = 60_000;
// Typing that removes more than this starts a step of its own, so that what it removed can be had back.
const MANY_CHARACTERS = 10;
const UNSAVED = "This browser cannot keep your latest changes. Download your bot, or delete something under Saved.";

// As JSON, so that nobody changes a record without saving it.
const records = new Map();
const unsaved = new Set();
const listeners = [];
let typing = null;
let lastTime = 0;

// Ids sort by their time.
export function newId() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return `${lastTime}-${Math.random().toString(36).slice(2, 8)}`;
}

export const read = (name) => JSON.parse(records.get(name) ?? "null");
export const idsOf = (kind) => [...records.keys()].filter((name) => name.startsWith(`${kind}:`)).map((name) => name.slice(kind.length + 1)).sort();
export const onChange = (listener) => listeners.push(listener);
export const refresh = () => listeners.forEach((listener) => listener());
export const isAllSaved = () => !unsaved.size;

function stored(name) {
  try {
    if (records.has(name)) localStorage.setItem(PREFIX + name, records.get(name));
    else localStorage.removeItem(PREFIX + name);
    return true;
  } catch (error) {
    // The oldest steps make room for the present.
    const [oldest] = idsOf("step");
    if (error.name !== "QuotaExceededError" || !oldest || name === `step:${oldest}`) return name.startsWith("step:");
    records.delete(`step:${oldest}`);
    localStorage.removeItem(`${PREFIX}step:${oldest}`);
    return stored(name);
  }
}

// Saves a record with no step in the history. Null deletes it.
export function put(name, value) {
  if (value === null) records.delete(name);
  else records.set(name, JSON.stringify(value));
  for (const each of [name, ...unsaved]) unsaved[stored(each) ? "delete" : "add"](each);
  document.getElementById("unsaved").textContent = unsaved.size ? UNSAVED : "";
}

function trimHistory() {
  let size = 0;
  idsOf("step").reverse().forEach((id, place) => {
    size += records.get(`step:${id}`)?.length ?? 0;
    if (place && (place >= MAX_STEPS || size > MAX_HISTORY_CHARACTERS)) put(`step:${id}`, null);
  });
}

// Saves `changes`, which are records by name, as a step that can be taken back, and returns its id.
// A run of typing is one step, as long as it is `typed` in the same field.
export function change(label, changes, typed = null) {
  const names = Object.keys(changes);
  const removes = names.some((name) => records.get(name)?.length - JSON.stringify(changes[name]).length > MANY_CHARACTERS);
  const goesOn = typed && typed === typing?.field && label === typing.label && Date.now() < typing.until && !removes;
  const id = goesOn ? typing.id : newId();
  if (!goesOn) {
    typing = { id, label, field: typed, until: Date.now() + TYPING_MILLISECONDS };
    put(`step:${id}`, { label, time: Date.now(), before: Object.fromEntries(names.map((name) => [name, read(name)])) });
    trimHistory();
  }
  for (const name of names) put(name, changes[name]);
  refresh();
  return id;
}

// Puts back what a step changed, as it was before. That is a step too, so it loses nothing.
export function goBack(id) {
  const step = read(`step:${id}`);
  return step && change(`Went back to before: ${step.label.replace(/^(Went back to before: )+/, "")}`, step.before);
}

export function forgetHistory() {
  for (const id of idsOf("step")) put(`step:${id}`, null);
  typing = null;
  refresh();
}

function load(key, text) {
  if (!key.startsWith(PREFIX)) return;
  records.delete(key.slice(PREFIX.length));
  try {
    if (JSON.parse(text) !== null) records.set(key.slice(PREFIX.length), text);
  } catch {
    // A damaged record stays where it is, and the others still open.
  }
}

try {
  for (const [key, text] of Object.entries(localStorage)) load(key, text);
} catch {
  // The first change will say that nothing can be kept.
}

addEventListener("storage", ({ key, newValue, storageArea }) => {
  if (storageArea !== localStorage) return;
  if (key === null) records.clear();
  else load(key, newValue);
  typing = null;
  refresh();
});
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
