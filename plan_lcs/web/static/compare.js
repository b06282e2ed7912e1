// Every system's plan and reply for one message.

import { byId, clearMessages, keepingFocus, onClick, onSubmit, partOf, reveal, tell } from "./forms.js";
import { exchange } from "./requests.js";
import { change, onChange, read } from "./state.js";

const [form, utterance, reference, role, setting, heard, cancelButton] = byId(
  "compare-form", "compared", "reference", "compared-role", "compared-setting", "compared-utterance", "cancel-comparing",
);
const cards = [...document.querySelectorAll("[data-system]")];

// Each system's last answer, with the row that it was `asked`.
// One stays until its successor has come, so a comparison that is cancelled or fails loses nothing.
const answers = () => read("comparison") ?? {};
let [request, shown] = [null, null];

const isOracle = (card) => "oracle" in card.dataset;

function rowFor(card) {
  const fields = { utterance, role, setting, ...(isOracle(card) && { reference }) };
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, field.value.trim()]));
}

const isCurrent = (card) => answers()[card.dataset.system]?.asked === JSON.stringify(rowFor(card));
const isIdle = (card) => rowFor(card).reference === "" && !answers()[card.dataset.system];

function say(card, className, textContent) {
  partOf(card, "reply").replaceChildren(Object.assign(document.createElement("p"), { className, textContent }));
}

function show(card) {
  const [answer, latest] = [answers()[card.dataset.system], Object.values(answers()).at(-1)];
  partOf(card, "reply").innerHTML = answer?.reply_html ?? "";
  heard.innerHTML = latest?.utterance_html ?? "";
  if (!answer || answer.utterance_html === latest.utterance_html) return;
  const textContent = `This answered an earlier message: “${JSON.parse(answer.asked).utterance}”`;
  partOf(card, "reply").prepend(Object.assign(document.createElement("p"), { className: "policy", textContent }));
}

function showAll() {
  shown = JSON.stringify(answers());
  cards.forEach(show);
}

function record(card, answer) {
  const { [card.dataset.system]: replaced, ...others } = answers();
  const comparison = { ...others, [card.dataset.system]: answer };
  shown = JSON.stringify(comparison);
  change("Compared the systems", { comparison }, request);
  show(card);
}

async function ask(card, row, signal) {
  if (isOracle(card) && !row.reference) {
    say(card, "", "Give the true reply above to run this one.");
    return;
  }
  say(card, "note", "Writing… A system’s first reply waits for its models to load.");
  try {
    const onDrafts = (html) => {
      say(card, "note", "Writing…");
      partOf(card, "reply").insertAdjacentHTML("beforeend", html);
    };
    const { utterance_html, reply_html } = await exchange(row, { system: card.dataset.system }, signal, onDrafts);
    record(card, { asked: JSON.stringify(row), utterance_html, reply_html });
  } catch (error) {
    if (!signal.aborted) say(card, "error", error.message);
  }
}

function stop() {
  request?.abort();
  request = null;
  keepingFocus(form.querySelector(".primary"), () => (cancelButton.hidden = true));
  clearMessages(form);
}

async function compare() {
  if (!utterance.value.trim()) return tell(form, "Type a message first.");
  stop();
  // With nothing changed, the user wants new replies from all.
  const isRepeat = cards.every((card) => isCurrent(card) || isIdle(card));
  const wanted = cards.filter((card) => isRepeat || !isCurrent(card)).map((card) => [card, rowFor(card)]);
  const own = (request = new AbortController());
  for (const [card] of wanted) say(card, "note", "Waiting…");
  cancelButton.hidden = false;
  tell(form, "Asking each system in turn…");
  // One at a time: the server runs them in turn anyway, and this takes one place in its queue.
  for (const [card, row] of wanted) {
    const isFirst = card === wanted[0][0];
    if (isFirst) reveal(card);
    await ask(card, row, own.signal);
    if (own !== request) return;
    if (isFirst) reveal(card);
  }
  stop();
}

onSubmit(form, compare);
onClick("cancel-comparing", () => {
  stop();
  showAll();
});
onChange(() => request || shown === JSON.stringify(answers()) || showAll());
