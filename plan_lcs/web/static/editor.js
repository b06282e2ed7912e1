// The plan as a list of frames, and as notation. Each follows the other, and only the server parses or describes.
//
// It shows the conversation's `edit` if there is one, and otherwise the last reply's plan. While the notation is
// `ahead` of the frames, because it is broken or has yet to be read, they are locked and so cannot overwrite it.

import { byId, clearMessages, keepingFocus, onClick, partOf, reveal, setValue, syncList } from "./forms.js";
import { offerBack } from "./offers.js";
import { post } from "./requests.js";
import { onChange } from "./state.js";
import { replyOf } from "./transcript.js";
import { currentTalk, editTalk, opened } from "./workspace.js";

const NO_FRAMES = "RESPOND";
const PARTS = ["kind", "subject", "verb", "target"];

const [form, fieldset, list, notation, fault, broken] = byId("steer", "frame-fields", "frames", "plan", "plan-fault", "plan-broken");
const options = [...partOf(document.getElementById("frame").content, "kind").options];
const KINDS = new Map(options.map((option) => [option.value, JSON.parse(option.dataset.kind)]));

// The notation that the server was last asked about, and why it could not read that: null until it has answered.
let [asked, problem] = [null, ""];

export const textOf = (frames) => frames.map((frame) => frame.notation).join("\n") || NO_FRAMES;

const kindOf = (item) => KINDS.get(item.kind) ?? KINDS.values().next().value;
const wordsOf = (text) => text.replaceAll("[", "(").replaceAll("]", ")").trim();
// Names the reply that is shown, so that an edit knows whether it is of that one.
const replyIn = ({ exchanges }) => `${exchanges.length} ${exchanges.at(-1)?.chosen}`;

function fits(kind, frame) {
  const allowsSubject = kind.subject !== (frame.subject ? "never" : "always");
  return kind.type === frame.type && allowsSubject && [frame.action, ""].includes(kind.action);
}

function itemOf(frame) {
  const kind = [...KINDS.values()].find((each) => fits(each, frame)) ?? kindOf({});
  const { english, notation: written } = frame;
  return { kind: kind.label, subject: frame.subject ?? "", verb: kind.action ? "" : frame.action, target: frame.target ?? "", english, written };
}

function planIn(talk) {
  const frames = talk.exchanges.length ? replyOf(talk.exchanges.at(-1)).frames : [];
  return talk.edit ?? { notation: textOf(frames), items: frames.map(itemOf), of: replyIn(talk) };
}

// The field that a frame still needs, if any: its verb, or where that is fixed, its target.
function gapIn(item) {
  const needed = ["verb", "target"].find((part) => kindOf(item)[part]);
  return needed && !wordsOf(item[needed]) ? needed : undefined;
}

function notationOf(item) {
  const kind = kindOf(item);
  const target = kind.target && wordsOf(item.target) && `[${wordsOf(item.target)}]`;
  const words = [kind.subject !== "never" && item.subject, kind.action || wordsOf(item.verb), target];
  return `${kind.type} [${words.filter(Boolean).join(" ")}]`;
}

function showItem(element, item) {
  const [kind, [, subject, verb, target]] = [kindOf(item), PARTS.map((part) => partOf(element, part))];
  for (const part of PARTS) setValue(partOf(element, part), item[part]);
  subject.hidden = kind.subject === "never";
  subject.options[0].disabled = kind.subject === "always";
  Object.assign(verb, { hidden: !kind.verb, placeholder: kind.verb });
  Object.assign(target, { hidden: !kind.target, placeholder: kind.target });
  element.querySelector(".english").textContent = gapIn(item) ? "Fill this in, or remove it." : item.english ?? "";
  element.querySelector("code").textContent = gapIn(item) ? "" : item.written ?? "";
}

async function follow(about, text) {
  const answer = await post("page/plan", {}, JSON.stringify({ plan: text.trim() ? text : NO_FRAMES })).catch((error) => ({ error }));
  if (about !== asked || !currentTalk().edit) return;
  problem = answer.error?.message ?? "";
  editTalk("", ({ edit }) => {
    if (answer.error) return;
    const items = answer.frames.map(itemOf);
    if (edit.ahead) return Object.assign(edit, { items, ahead: false });
    edit.items.filter((item) => !gapIn(item)).forEach((item, place) => Object.assign(item, { english: items[place]?.english, written: items[place]?.written }));
  });
}

function show() {
  const talk = currentTalk();
  const [plan, hasReply] = [planIn(talk), Boolean(talk.exchanges.length)];
  keepingFocus(hasReply ? form.querySelector(".primary") : document.getElementById("utterance"), () => {
    document.getElementById("editor").hidden = !hasReply;
    document.getElementById("no-plan-yet").hidden = hasReply;
    document.getElementById("edits-kept").hidden = !talk.edit;
    syncList(list, plan.items, "frame", showItem);
    fieldset.disabled = Boolean(plan.ahead);
  });
  partOf(form, "whose").textContent = plan.of === replyIn(talk) ? "Your edits are kept until you use them." : "These are your edits, and not the plan of the last reply.";
  setValue(notation, plan.notation);
  broken.textContent = plan.ahead && problem ? `${problem} The frames wait until it is mended.` : "";
  if (plan.ahead) notation.closest("details").open = true;
  const about = talk.edit ? JSON.stringify([opened().talk, plan.notation]) : null;
  const isNew = about !== asked || (plan.ahead && problem === "");
  if (about !== asked) fault.hidden = true;
  asked = about;
  if (!about || !isNew) return;
  problem = null;
  follow(about, plan.notation);
}

function edit(act, typed) {
  clearMessages(form);
  editTalk("Edited a plan", (talk) => act((talk.edit = planIn(talk))), typed);
}

function editFrames(act, typed) {
  edit((plan) => {
    act(plan.items);
    for (const item of plan.items) if (kindOf(item).subject === "always") item.subject ||= "I";
    plan.notation = plan.items.filter((item) => !gapIn(item)).map(notationOf).join("\n") || NO_FRAMES;
  }, typed);
}

const placeOf = (element) => [...list.children].indexOf(element.closest("li"));

export const planText = () => (notation.value.trim() ? notation.value : NO_FRAMES);

export function firstGap() {
  const { items, ahead } = planIn(currentTalk());
  const place = ahead ? -1 : items.findIndex(gapIn);
  return place < 0 ? undefined : partOf(list.children[place], gapIn(items[place]));
}

// Returns whether that frame is still there to show it at.
export function showRefusal(text, { frame, message }) {
  const alert = text === planText() && list.children[frame]?.querySelector("[role=alert]");
  if (alert) reveal(Object.assign(alert, { textContent: message }));
  return Boolean(alert);
}

export function showFault(text, position) {
  // The server counts code points, and JavaScript's strings count UTF-16 units.
  const start = [...text].slice(0, position).join("").length;
  const [culprit] = text.slice(start).match(/^(?:[^\s[\]]+|[^]?)/u);
  const mark = Object.assign(document.createElement("mark"), { textContent: culprit || " " });
  fault.replaceChildren(text.slice(0, start), mark, text.slice(start + culprit.length));
  [fault.hidden, broken.textContent] = [false, ""];
  notation.focus();
  notation.setSelectionRange(start, start);
}

notation.addEventListener("input", () => edit((plan) => Object.assign(plan, { notation: notation.value, ahead: true }), notation));
list.addEventListener("input", ({ target }) => {
  editFrames((items) => (items[placeOf(target)][target.dataset.part] = target.value), target);
});
onClick(list.id, ({ target }) => {
  if (target.dataset.part !== "remove") return;
  const place = placeOf(target);
  document.getElementById("add-frame").focus();
  editFrames((items) => items.splice(place, 1));
});
onClick("add-frame", () => {
  editFrames((items) => items.push({ kind: options[0].value, subject: "", verb: "", target: "" }));
  partOf(list.lastElementChild, "kind").focus();
});
onClick("drop-edits", () => {
  clearMessages(form);
  offerBack("Your edits to the plan were dropped.", editTalk("Dropped a plan’s edits", (talk) => (talk.edit = null)));
});
onChange(show);
