// The bot's file, as a form and as text. Only the server reads or writes the text, and until it has, the other waits.

import { checkNow, findings } from "./checking.js";
import { byId, onClick, partOf, setValue, syncList } from "./forms.js";
import { showMistakeLine } from "./marks.js";
import { offerBack } from "./offers.js";
import { goTo } from "./panels.js";
import { onChange } from "./state.js";
import { currentBot, editBot } from "./workspace.js";

const NEW = { tasks: { confirm: true, collect: [] }, collect: { type: "text" }, triggers: {} };
const NOUNS = { tasks: "task", collect: "slot", triggers: "trigger" };

const [builder, file, name, banner, note] = byId("builder", "file", "bot-name", "mistake", "mistake-in-place");
const forms = [...builder.querySelectorAll("[data-form]")];

const pathOf = (element) => element.dataset.path.split(".");
const valueAt = (form, path) => path.reduce((value, key) => value[key], form);
const ownOf = (scope, selector) => [...scope.querySelectorAll(selector)].filter((each) => each.parentElement.closest("li, [data-form]") === scope);

// A field's `data-name` is its key in `entry`, and a `data-list` holds the entries under that key.
function showEntry(scope, entry, path) {
  for (const field of ownOf(scope, "[data-name]")) {
    field.dataset.path = [...path, field.dataset.name].join(".");
    setValue(field, entry[field.dataset.name] ?? "");
  }
  for (const button of ownOf(scope, "[data-add]")) button.dataset.path = [...path, button.dataset.add].join(".");
  for (const list of ownOf(scope, "[data-list]")) {
    const key = list.dataset.list;
    syncList(list, entry[key], NOUNS[key], (item, each, place) => {
      item.dataset.path = [...path, key, place].join(".");
      showEntry(item, each, [...path, key, place]);
    });
  }
  if (!scope.matches("li")) return;
  const options = ownOf(scope, "select")[0]?.selectedOptions[0]?.dataset.options.split(" ") ?? [];
  for (const part of ownOf(scope, "[data-option]")) part.hidden = !options.includes(part.dataset.option);
  const rest = Object.keys(entry.rest ?? {}).join(", ");
  ownOf(scope, "[data-part=rest]")[0].textContent = rest && `Also set in the file’s text: ${rest}.`;
  ownOf(scope, "[data-part=title]")[0].textContent = entry.name || entry.when?.split("\n")[0] || "(new)";
}

// The field nearest to a mistake, or the file's text if the form cannot mend it.
function fieldOf({ path, line }) {
  const at = (parts) => builder.querySelector(`[data-path="${CSS.escape(parts.join("."))}"]:is(input, select, textarea)`);
  const field = at(path) ?? at([...path, "name"]) ?? at(path.slice(0, -1));
  const usable = field && !field.matches(":disabled") && !field.closest("[data-option][hidden]");
  const prefersFile = line && !document.getElementById("file-panel").hidden;
  return usable && !prefersFile ? field : file;
}

function showMistake() {
  const { mistake, failure } = findings();
  const field = mistake && fieldOf(mistake);
  for (const old of builder.querySelectorAll("[aria-errormessage]")) {
    for (const attribute of ["aria-errormessage", "aria-invalid"]) old.removeAttribute(attribute);
  }
  showMistakeLine(file, mistake?.line);
  const words = mistake ? `${field === file && mistake.line ? `Line ${mistake.line}: ` : ""}${mistake.words}` : "";
  if (note.textContent !== words) note.textContent = words;
  if (field) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-errormessage", note.id);
    const anchor = field.closest(".marked, label") ?? field;
    if (anchor.nextElementSibling !== note) anchor.after(note);
  }
  const problem = mistake || (currentBot().ahead && failure);
  banner.hidden = !problem;
  partOf(banner, "words").textContent = mistake ? "The bot has a mistake." : problem || "";
  for (const button of banner.querySelectorAll("button")) button.hidden = (button.id === "show-mistake") !== Boolean(mistake);
}

function show() {
  const [bot, { fresh }] = [currentBot(), findings()];
  setValue(name, bot.name);
  setValue(file, bot.file);
  file.readOnly = bot.ahead === "form";
  document.getElementById("file-waits").hidden = !(file.readOnly && fresh);
  for (const form of forms) {
    form.disabled = bot.ahead === "file";
    partOf(form.parentElement, "waits").hidden = !(form.disabled && fresh);
    showEntry(form, bot.form, []);
  }
  showMistake();
}

export async function goToMistake() {
  if (!findings().fresh) await checkNow();
  const { mistake } = findings();
  if (!mistake) return;
  const field = fieldOf(mistake);
  const start = showMistakeLine(file, mistake.line);
  if (field === file) file.setSelectionRange(start, start);
  goTo((field === file && file.parentElement.querySelector("mark")) || field, field);
}

function editForm(label, path, edit, typed) {
  return editBot(label, (bot) => {
    edit(valueAt(bot.form, path.slice(0, -1)), path.at(-1));
    bot.ahead = "form";
  }, typed);
}

function add(button) {
  const key = button.dataset.add;
  editForm(`Added a ${NOUNS[key]}`, pathOf(button), (entry) => entry[key].push(structuredClone(NEW[key])));
  const list = ownOf(button.closest("li, [data-form]"), `[data-list=${key}]`)[0];
  goTo(list.lastElementChild.querySelector("[data-name]"));
}

function remove(item) {
  const [path, list] = [pathOf(item), item.parentElement];
  const noun = NOUNS[list.dataset.list];
  offerBack(`The ${noun} was removed.`, editForm(`Removed a ${noun}`, path, (entries, place) => entries.splice(place, 1)));
  ownOf(list.closest("li, [data-form]"), `[data-add=${list.dataset.list}]`)[0].focus();
}

for (const form of forms) {
  form.addEventListener("input", ({ target }) => {
    const value = target.type === "checkbox" ? target.checked : target.value;
    const path = pathOf(target);
    editForm(`Edited the ${path[0]}`, path, (entry, key) => (entry[key] = value), target);
  });
  onClick(form.id, ({ target }) => {
    if (target.dataset.add) add(target);
    if (target.dataset.part === "remove") remove(target.closest("li"));
  });
}
file.addEventListener("input", () => editBot("Edited the file", (bot) => Object.assign(bot, { file: file.value, ahead: "file" }), file));
name.addEventListener("input", () => editBot("Renamed", (bot) => (bot.name = name.value), name));
onClick("show-mistake", goToMistake);
onClick("tabs", showMistake);
onChange(show);
