// The bot's pages, with what is withheld and what the last answer used marked on them, and its unanswered questions.

import { findings } from "./checking.js";
import { byId, clearMessages, counted, onClick, partOf, setValue, showError, syncList, tell } from "./forms.js";
import { drawMarks, spanOf } from "./marks.js";
import { offerBack } from "./offers.js";
import { goTo } from "./panels.js";
import { post } from "./requests.js";
import { newId, onChange, put, refresh } from "./state.js";
import { openQuestionsOf, replyOf } from "./transcript.js";
import { currentBot, currentTalk, editBot, opened, questionsOf } from "./workspace.js";

const ANSWERS = "Answers";

const [panel, pages, upload, setting, questions, count] = byId(
  "knowledge-panel", "pages", "page-upload", "setting", "questions", "question-count",
);

// A source that the user has asked to see, until the conversation moves on.
let wanted = null;

const placeOf = (element) => [...element.closest("ol").children].indexOf(element.closest("li"));
const moment = () => JSON.stringify([opened().talk, currentTalk().exchanges.length]);
const isSame = (one, other) => one.localeCompare(other, "en", { sensitivity: "base", ignorePunctuation: true }) === 0;

function mark(box, page, withheld, cited) {
  const used = cited.filter((source) => source.page === page);
  drawMarks(box, [
    ...withheld.map((fact) => ["withheld", spanOf(box.value, fact, findings().fresh)]),
    ...used.map((fact) => ["cited", spanOf(box.value, fact, false) ?? spanOf(box.value, fact, true)]),
  ]);
  const note = partOf(box.closest(".marked").parentElement, "withheld");
  note.textContent = withheld.length ? `Withheld as secret, so the bot does not know it: “${withheld.map(({ text }) => text).join("”, “")}”` : "";
}

function show() {
  const [bot, found, last] = [currentBot(), findings(), currentTalk().exchanges.at(-1)];
  const cited = wanted?.moment === moment() ? [wanted.source] : (last && replyOf(last).cited) ?? [];
  syncList(pages, bot.pages, "page", (item, page, place) => {
    const [about, box] = [found.pages?.[page.id], partOf(item, "text")];
    [item.dataset.page, box.dataset.path] = [page.id, `pages.${place}.text`];
    setValue(partOf(item, "name"), page.name);
    setValue(box, page.text);
    partOf(item, "facts").textContent = about && page.text.trim() ? counted(about.facts, "fact") : "";
    mark(box, page.id, about?.withheld ?? [], cited);
  });
  setValue(setting, bot.form.setting ?? "");
  mark(setting, "setting", found.withheld ?? [], cited);
  const asked = questionsOf(opened().bot);
  count.textContent = asked.length || "";
  syncList(questions, asked, "question", (item, each) => {
    for (const part of ["question", "answer"]) setValue(partOf(item, part), each[part]);
  });
}

// Scrolls only the panel, and not while the user is working in it.
export function followSources() {
  const place = pages.querySelector("mark.cited");
  if (!place || panel.contains(document.activeElement)) return;
  panel.scrollBy(0, place.getBoundingClientRect().top - panel.getBoundingClientRect().top - panel.clientHeight / 2);
}

// Returns whether it is still there.
export function showSource(source) {
  wanted = { source, moment: moment() };
  show();
  const page = [...document.querySelectorAll("[data-page]")].find((each) => each.dataset.page === source.page);
  const place = page?.querySelector("mark.cited");
  if (place) goTo(place, page);
  return Boolean(place);
}

// A question leaves the list once it has been answered, unless an answer to it is being typed.
export function gather(reply) {
  const [{ utterance }, unanswered] = [reply.row, openQuestionsOf(reply)];
  const kept = questionsOf(opened().bot).filter((each) => each.answer || unanswered.length || !isSame(each.question, utterance));
  const fresh = unanswered.filter((question) => !kept.some((each) => isSame(each.question, question)));
  put(`asked:${opened().bot}`, [...kept, ...fresh.map((question) => ({ question, answer: "" }))]);
}

export function goToQuestion(question) {
  const item = questions.children[questionsOf(opened().bot).findIndex((each) => isSame(each.question, question))];
  goTo(item ? partOf(item, "answer") : document.querySelector("#unanswered-panel .note"));
}

function addAnswer(place) {
  const { question, answer } = questionsOf(opened().bot)[place];
  const heading = question.trim().replace(/\s+/g, " ").replace(/[\s.?!]*$/, "?").replace(/^./u, (first) => first.toUpperCase());
  editBot("Answered a question", (bot, asked) => {
    if (!bot.pages.some((page) => page.name === ANSWERS)) bot.pages.push({ id: newId(), name: ANSWERS, text: "" });
    const page = bot.pages.find((each) => each.name === ANSWERS);
    page.text = `${page.text.trimEnd()}\n\n## ${heading}\n${answer.trim()}\n`.trimStart();
    asked.splice(place, 1);
  });
  return heading;
}

// `ask` sends a question to the bot, if `isBusy` does not forbid that.
export function onAnswer(isBusy, ask) {
  questions.addEventListener("submit", (event) => {
    event.preventDefault();
    const empty = ["question", "answer"].map((part) => partOf(event.target, part)).find((field) => !field.value.trim());
    clearMessages(questions);
    if (empty || isBusy()) tell(event.target, empty ? `Type the ${empty.dataset.part} first.` : "Wait for the reply that is on its way.");
    if (empty) return empty.focus();
    if (!isBusy()) ask(addAnswer(placeOf(event.target)));
  });
}

async function addFiles(files) {
  const [bot, failures] = [opened().bot, []];
  tell(panel, "Reading…");
  for (const file of files) {
    try {
      const { text } = await post("page/bot/page", { name: file.name }, await file.arrayBuffer());
      if (bot !== opened().bot) return clearMessages(panel);
      editBot(`Uploaded ${file.name}`, (each) => {
        each.pages = [...each.pages.filter((page) => page.text.trim()), { id: newId(), name: file.name.replace(/\.\w+$/, ""), text }];
      });
    } catch (error) {
      failures.push(error.message.includes(file.name) ? error.message : `${file.name}: ${error.message}`);
    }
  }
  if (failures.length) showError(panel, new Error(failures.join("\n")));
  else tell(panel, `Added ${counted(files.length, "page")}.`);
}

pages.addEventListener("input", ({ target }) => {
  editBot("Edited a page", (bot) => (bot.pages[placeOf(target)][target.dataset.part] = target.value), target);
});
onClick(pages.id, ({ target }) => {
  if (target.dataset.part !== "remove") return;
  const place = placeOf(target);
  offerBack("The page was removed.", editBot("Removed a page", (bot) => bot.pages.splice(place, 1)));
  document.getElementById("add-page").focus();
});
onClick("add-page", () => {
  editBot("Added a page", (bot) => bot.pages.push({ id: newId(), name: `Page ${bot.pages.length + 1}`, text: "" }));
  partOf(pages.lastElementChild, "text").focus();
});
onClick("choose-pages", () => upload.click());
upload.addEventListener("change", () => {
  clearMessages(panel);
  addFiles([...upload.files]);
  upload.value = "";
});
questions.addEventListener("input", ({ target }) => {
  const asked = questionsOf(opened().bot);
  asked[placeOf(target)][target.dataset.part] = target.value;
  put(`asked:${opened().bot}`, asked);
  refresh();
});
onClick(questions.id, ({ target }) => {
  if (target.dataset.part !== "remove") return;
  const place = placeOf(target);
  offerBack("The question was dismissed.", editBot("Dismissed a question", (bot, asked) => asked.splice(place, 1)));
  document.querySelector("#tabs [value=unanswered]").focus();
});
onChange(show);
