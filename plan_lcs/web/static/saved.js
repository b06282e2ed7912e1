// The choice of bot, and the Saved view: every bot and conversation, and the history.

import { byId, counted, onClick, partOf, syncList } from "./forms.js";
import { offerBack, withdrawOffer } from "./offers.js";
import { goTo } from "./panels.js";
import { forgetHistory, goBack, idsOf, onChange, read } from "./state.js";
import { replyOf } from "./transcript.js";
import { botIds, deleteBot, deleteTalk, draftOf, isReady, nameOf, newBot, openBot, opened, talksOf } from "./workspace.js";

const TITLE_CHARACTERS = 60;

const [view, choices, bots, steps] = byId("saved-view", "bots", "saved-bots", "steps");

const timeOf = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function titleOf(id) {
  const [first] = read(`talk:${id}`).exchanges;
  const words = [...((first ? replyOf(first).row.utterance : draftOf(id).text).trim() || "Nothing said yet")];
  return words.slice(0, TITLE_CHARACTERS).join("") + (words.length > TITLE_CHARACTERS ? "…" : "");
}

function showRow(item, id, title, about, action) {
  item.dataset.id = id;
  partOf(item, "open").textContent = title;
  partOf(item, "about").textContent = about;
  Object.assign(partOf(item, "act"), { textContent: action, hidden: !action, ariaLabel: `${action}: ${title}` });
}

function showBot(item, id) {
  const [talks, own] = [talksOf(id), read(`bot:${id}`)];
  showRow(item, id, nameOf(id), counted(talks.length, "conversation"), !own ? "" : isReady(id) ? "Reset" : "Delete");
  syncList(item.querySelector("ol"), talks, "saved-talk", (row, talk) => {
    const { time, exchanges } = read(`talk:${talk}`);
    showRow(row, talk, titleOf(talk), `${counted(exchanges.length, "message")}, ${timeOf(time)}`, "Delete");
  });
}

function show() {
  syncList(choices, botIds(), "bot-choice", (button, id) => {
    Object.assign(button, { value: id, textContent: nameOf(id) }).setAttribute("aria-pressed", id === opened().bot);
  });
  if (view.hidden) return;
  syncList(bots, botIds().filter((id) => read(`bot:${id}`) || talksOf(id).length), "saved-bot", showBot);
  syncList(steps, idsOf("step").reverse(), "step", (item, id) => {
    const { label, time } = read(`step:${id}`);
    showRow(item, id, label, timeOf(time), "Go back to before");
  });
  document.getElementById("forget").hidden = !steps.children.length;
}

onClick(choices.id, ({ target }) => {
  if (!target.value || target.value === opened().bot) return;
  withdrawOffer();
  openBot(target.value);
});
onClick("new-bot", () => {
  newBot();
  goTo(document.querySelector("#pages textarea"));
});
onClick(bots.id, ({ target }) => {
  const [item, bot] = [target.closest("li"), target.closest("#saved-bots > li")];
  const talk = item === bot ? undefined : item.dataset.id;
  if (target.dataset.part === "open") {
    openBot(bot.dataset.id, talk);
    location.hash = "#build";
  } else if (target.dataset.part === "act") {
    const step = talk ? deleteTalk(talk, titleOf(talk)) : deleteBot(bot.dataset.id);
    offerBack(`${read(`step:${step}`)?.label ?? "Deleted"}.`, step);
    document.getElementById("bring-back").focus();
  }
});
onClick(steps.id, ({ target }) => {
  if (target.dataset.part !== "act") return;
  offerBack("That is as it was before.", goBack(target.closest("li").dataset.id));
  partOf(steps, "act").focus();
});
onClick("forget", () => {
  if (!confirm("Forget the history? What you have deleted or changed can then not be brought back.")) return;
  withdrawOffer();
  forgetHistory();
  view.querySelector("[data-start]").focus();
});
onChange(show);
