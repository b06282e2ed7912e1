// The bots and conversations of the saved state, and which of them this tab has open.
//
// bot:ID     { name, file, form, ahead, pages }. `ahead` names the one of `file` and `form` that the other has yet to follow.
// asked:ID   that bot's unanswered questions, each with as much of an answer as has been typed.
// talk:ID    { bot, time, exchanges, edit }. `edit` is a plan that has been changed and not yet used.
// draft:ID   that conversation's message box, and the message that it is `sending`.

import { change, idsOf, newId, put, read, refresh } from "./state.js";
import { keep, recall } from "./storage.js";
import "./upgrade.js";

const READY = new Map(JSON.parse(document.getElementById("bots").dataset.ready).map((bot) => [bot.id, bot]));
const [EMPTY] = READY.keys();

let open = recall("open") ?? read("open") ?? { bot: EMPTY, talk: newId() };

export const isReady = (id) => READY.has(id);
export const botIds = () => [...new Set([...READY.keys(), ...idsOf("bot")])];
export const botOf = (id) => read(`bot:${id}`) ?? structuredClone(READY.get(id));
export const nameOf = (id) => botOf(id)?.name.trim() || "Unnamed bot";
export const talksOf = (bot) => idsOf("talk").filter((id) => read(`talk:${id}`).bot === bot).reverse();

// What was open may have been deleted since, perhaps in another tab.
export function opened() {
  if (!READY.has(open.bot) && !idsOf("bot").includes(open.bot)) open = { bot: EMPTY, talk: talksOf(EMPTY)[0] ?? newId() };
  return open;
}

export const currentBot = () => botOf(opened().bot);
export const currentTalk = () => read(`talk:${opened().talk}`) ?? { bot: open.bot, time: Date.now(), exchanges: [] };
export const questionsOf = (bot) => read(`asked:${bot}`) ?? [];
export const draftOf = (talk) => read(`draft:${talk}`) ?? { text: "", sending: "" };

function remember() {
  keep("open", open);
  put("open", open);
}

// Without a conversation, the bot's latest opens.
export function openBot(bot, talk = talksOf(bot)[0]) {
  open = { bot, talk: talk ?? newId() };
  remember();
  const { opener } = botOf(bot);
  if (!talk && opener) putDraft(open.talk, { text: opener }, false);
  refresh();
}

export function newBot() {
  const id = newId();
  const names = botIds().map(nameOf);
  let number = 2;
  while (names.includes(`My bot ${number}`)) number++;
  put(`bot:${id}`, { ...READY.get(EMPTY), name: `My bot ${number}` });
  openBot(id);
}

// A conversation that has only a draft is saved too, or nothing would lead back to the draft.
export function putDraft(talk, parts, isTyped = true) {
  if (isTyped && talk === open.talk && !read(`talk:${talk}`)) put(`talk:${talk}`, currentTalk());
  put(`draft:${talk}`, { ...draftOf(talk), ...parts });
}

// `edit` changes the bot, and its unanswered questions, in place.
export function editBot(label, edit, typed) {
  const [id, bot, questions] = [opened().bot, currentBot(), questionsOf(open.bot)];
  const [name, asked] = [nameOf(id), JSON.stringify(questions)];
  edit(bot, questions);
  const also = JSON.stringify(questions) === asked ? {} : { [`asked:${id}`]: questions };
  return change(`${label} (${typed?.id === "bot-name" ? "a bot" : name})`, { [`bot:${id}`]: bot, ...also }, typed);
}

// Without a label it is no step, since it takes nothing away.
export function editTalk(label, edit, typed) {
  const [name, talk] = [`talk:${opened().talk}`, currentTalk()];
  edit(talk);
  if (label) return change(`${label} (${nameOf(talk.bot)})`, { [name]: talk }, typed);
  put(name, talk);
  refresh();
}

const without = (talks) => Object.fromEntries(talks.flatMap((id) => [[`talk:${id}`, null], [`draft:${id}`, null]]));

export const deleteTalk = (id, title) => change(`Deleted the conversation “${title}”`, without([id]));

export function deleteBot(id) {
  const label = `${isReady(id) ? "Reset" : "Deleted"} the bot “${nameOf(id)}”`;
  return change(label, { [`bot:${id}`]: null, [`asked:${id}`]: null, ...(!isReady(id) && without(talksOf(id))) });
}

// As the server takes it.
export const toSend = ({ file, form, ahead, pages }) => ({ file, pages, form: ahead === "form" ? form : null });

remember();
