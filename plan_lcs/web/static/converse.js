// The conversation: sending, regenerating and taking back.

import { goToMistake } from "./definition.js";
import { firstGap, planText, showFault, showRefusal, textOf } from "./editor.js";
import { byId, clearMessages, keepingFocus, onClick, onSubmit, partOf, reveal, setValue, showError, tell } from "./forms.js";
import { followSources, gather, goToQuestion, onAnswer, showSource } from "./knowledge.js";
import { offerBack, withdrawOffer } from "./offers.js";
import { openPanel } from "./panels.js";
import { exchange } from "./requests.js";
import { newId, onChange, refresh } from "./state.js";
import { itemFor, replyOf } from "./transcript.js";
import { currentBot, currentTalk, draftOf, editTalk, openBot, opened, putDraft, toSend } from "./workspace.js";

const BUSY = "A reply is on its way. Wait for it, or press Cancel.";
const READING = "Planning… New pages are read first, which takes about 15 seconds for each thousand words.";

const [view, say, steer, list, box, pending] = byId("build-view", "say", "steer", "exchanges", "utterance", "pending");

// Has the `talk` that it is for, and what that held when it was `asked`.
let request = null;
let [shown, pagesRead] = [null, null];

const contentOf = (talk) => JSON.stringify([opened().talk, talk.exchanges]);
const joined = (...parts) => parts.filter((part) => part.trim()).join("\n");

// Closing the connection makes the server drop the work.
function cancel(talk = request?.talk) {
  request?.abort();
  request = null;
  const { text, sending } = draftOf(talk);
  if (sending) putDraft(talk, { text: joined(sending, text), sending: "" });
}

const actions = {
  choose(index) {
    editTalk("", (talk) => (talk.exchanges.at(-1).chosen = index));
    list.lastElementChild.querySelector(".theirs").focus();
  },
  cite: (source) => showSource(source) || tell(say, "The bot’s pages no longer have those words."),
  answer: goToQuestion,
};

function show() {
  const talk = currentTalk();
  const [content, last] = [contentOf(talk), talk.exchanges.at(-1)];
  // No reply may follow a change to its conversation, whichever tab or button has made that.
  if (request && request.asked !== content) cancel();
  const { text, sending } = draftOf(opened().talk);
  keepingFocus(box, () => {
    if (content !== shown) {
      clearMessages(say);
      list.replaceChildren(...talk.exchanges.map((each) => itemFor(each, actions, each === last)));
    }
    shown = content;
    setValue(box, text);
    pending.hidden = !request;
    pending.querySelector(".yours").hidden = !sending;
    pending.querySelector(".said").textContent = sending;
    document.getElementById("transcript").hidden = !last;
    for (const element of byId("undo", "restart")) element.hidden = !last && !request;
  });
}

function showProgress(progress, draftsHtml, scrolls) {
  partOf(pending, "progress").textContent = progress;
  partOf(pending, "drafts").innerHTML = draftsHtml;
  if (scrolls) reveal(say, pending.lastElementChild);
}

// A reply to an edited plan has no state, and leaves the task where it was.
function contextOf(exchanges) {
  const turns = exchanges.map(replyOf).flatMap(({ row }) => [row.utterance, row.response]);
  const states = exchanges.flatMap((each) => [...each.replies, replyOf(each)]).map(({ row }) => row.state);
  return { history: turns.slice(-view.dataset.historyTurns), state: states.findLast(Boolean) };
}

function fail(form, error, row) {
  cancel();
  refresh();
  clearMessages(form);
  if (Number.isInteger(error.frame) && showRefusal(row.response_plan, error)) return;
  showError(form, error);
  if (error.mistake) goToMistake();
  if (Number.isInteger(error.position)) showFault(row.response_plan, error.position);
}

// Writes a reply for the exchange at `index`, which is the last one or a new one.
async function write(form, index, row) {
  const [talk, bot, focused] = [currentTalk(), toSend(currentBot()), document.activeElement];
  const own = (request = Object.assign(new AbortController(), { talk: opened().talk, asked: contentOf(talk) }));
  const [edit, pages] = [JSON.stringify(talk.edit), bot.pages.map((page) => page.text.trim()).join("")];
  // A user who has gone on to something else is not pulled away from it.
  const isWatching = () => document.activeElement === focused && JSON.stringify(currentTalk().edit) === edit;
  for (const each of [say, steer]) clearMessages(each);
  refresh();
  showProgress(pages && pages !== pagesRead ? READING : "Planning…", "", true);
  try {
    const whole = { ...row, ...contextOf(talk.exchanges.slice(0, index)), bot };
    const reply = await exchange(whole, {}, own.signal, (html) => showProgress("Writing…", html, isWatching()));
    if (own !== request) return;
    const scrolls = isWatching();
    [request, pagesRead] = [null, pages];
    putDraft(own.talk, { sending: "" });
    gather(reply);
    editTalk("", (now) => {
      if (!now.exchanges.length) now.time = Date.now();
      now.exchanges[index] ??= { replies: [] };
      now.exchanges[index].chosen = now.exchanges[index].replies.push(reply) - 1;
      if (row.response_plan && JSON.stringify(now.edit) === edit) now.edit = null;
    });
    document.getElementById("announcement").textContent = reply.row.response;
    followSources();
    if (scrolls) reveal(say, list.lastElementChild.querySelector(".theirs"));
  } catch (error) {
    if (own === request) fail(form, error, row);
  }
}

function send(utterance, text) {
  putDraft(opened().talk, { text, sending: utterance });
  box.focus();
  write(say, currentTalk().exchanges.length, { utterance });
}

function regenerate(forced) {
  if (draftOf(opened().talk).sending) return tell(steer, BUSY);
  cancel();
  const { exchanges } = currentTalk();
  const last = exchanges.at(-1);
  // With --seed, equal rows get equal replies unless their ids differ.
  const row = { utterance: replyOf(last).row.utterance, response_plan: forced, dialogue_id: `draw ${last.replies.length}` };
  // An edited plan may well lead to the same words, and a fact has only its own, so only other repeats must be new.
  const isRepeat = (reply) => (forced ? forced === textOf(reply.frames) : !reply.row.sources?.length && !reply.row.task);
  const earlier = last.replies.filter(isRepeat).map((reply) => reply.row.response);
  write(steer, exchanges.length - 1, { ...row, earlier_replies: earlier });
}

function stop() {
  cancel();
  for (const each of [say, steer]) clearMessages(each);
  refresh();
  box.focus();
}

function undo() {
  const [talk, last] = [opened().talk, currentTalk().exchanges.at(-1)];
  if (request) return stop();
  const { text } = draftOf(talk);
  const returned = joined(replyOf(last).row.utterance, text);
  putDraft(talk, { text: returned });
  offerBack("The turn was taken back.", editTalk("Took back a turn", (now) => now.exchanges.pop()), () => {
    if (draftOf(talk).text === returned) putDraft(talk, { text });
    refresh();
  });
  box.focus();
}

onSubmit(say, () => {
  if (request) return tell(say, BUSY);
  if (!box.value.trim()) return tell(say, "Type a message first.");
  send(box.value.trim(), "");
});
onSubmit(steer, () => {
  if (!firstGap()) return regenerate(planText());
  showError(steer, new Error("A frame is unfinished. Fill it in, or remove it."));
  firstGap().focus();
});
onAnswer(() => request, (question) => send(question, box.value));
onClick("replan", () => regenerate(""));
onClick("cancel", stop);
onClick("to-talk", () => box.focus());
onClick("undo", undo);
onClick("restart", () => {
  const { bot, talk } = opened();
  withdrawOffer();
  cancel();
  const { text } = draftOf(talk);
  openBot(bot, newId());
  putDraft(opened().talk, { text }, Boolean(text));
  refresh();
  box.focus();
  tell(say, "This is a new conversation. The last one is under Saved.");
});
box.addEventListener("input", () => putDraft(opened().talk, { text: box.value }));
onChange(show);

cancel(opened().talk); // a reload has cut off any reply in progress
if (currentTalk().edit) openPanel("plan");
