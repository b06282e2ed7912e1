// The chat with a server's own bot. It uses the public API, as a builder's own page would.

import { byId, clearMessages, fill, onClick, onSubmit, partOf, reveal, showError, syncList, tell } from "./forms.js";
import { post } from "./requests.js";
import { keep, keepInTab, recall } from "./storage.js";

const STALE = "The assistant has changed since this conversation began. Press Start over.";

const [view, say, list, box, restart, announcement] = byId(
  "bot-view", "say", "exchanges", "utterance", "restart", "announcement",
);

// `unanswered` is a message on its way. Sent again with the same `state`, it cannot do a task twice.
const talk = recall("bot") ?? { exchanges: [], state: null, unanswered: "" };
let request = null;

function showExchange(item, exchange) {
  const { sources = [] } = exchange;
  for (const part of ["utterance", "response"]) partOf(item, part).textContent = exchange[part];
  partOf(item, "done").textContent = exchange.done ? "✓ Done" : "";
  partOf(item, "handoff").hidden = !exchange.handoff;
  partOf(item, "sources").hidden = !sources.length;
  syncList(item.querySelector("ul"), sources, "source", (line, { text, file }) => {
    line.textContent = `“${text}” (${file.replace(/\.\w+$/, "")})`;
  });
}

function show() {
  keep("bot", talk);
  const waiting = talk.unanswered ? [{ utterance: talk.unanswered, response: "…" }] : [];
  syncList(list, [...talk.exchanges, ...waiting], "exchange", showExchange);
  restart.hidden = !list.children.length;
  // In a frame, this would scroll the site to an empty chat.
  if (list.children.length && (window === top || document.hasFocus())) reveal(say);
}

function cancel() {
  request?.abort();
  fill(box, [talk.unanswered, box.value].filter((part) => part.trim()).join("\n"));
  [request, talk.unanswered] = [null, ""];
  clearMessages(view);
  show();
}

async function send() {
  if (request) return tell(say, "A reply is on its way.");
  const utterance = box.value.trim();
  if (!utterance) return tell(say, "Type a message first.");
  const history = talk.exchanges.flatMap((each) => [each.utterance, each.response]).slice(-view.dataset.historyTurns);
  const own = (request = new AbortController());
  talk.unanswered = utterance;
  fill(box, "");
  clearMessages(view);
  show();
  try {
    const row = await post("api/respond", {}, JSON.stringify({ utterance, history, state: talk.state }), own.signal);
    talk.exchanges.push({ utterance, response: row.response, done: Boolean(row.done), handoff: row.handoff, sources: row.sources });
    [request, talk.unanswered, talk.state] = [null, "", row.state];
    announcement.textContent = row.response + (row.handoff ? " This needs a person." : "");
    clearMessages(view);
    show();
  } catch (error) {
    if (own !== request) return;
    cancel();
    showError(say, error.message.startsWith("state:") ? new Error(STALE) : error);
  }
}

onSubmit(say, send);
onClick("restart", () => {
  Object.assign(talk, { exchanges: [], state: null, unanswered: "" });
  cancel();
  box.focus();
});

keepInTab(box);
cancel(); // a reload has cut off any reply in progress
