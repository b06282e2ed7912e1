"use strict";

const { study, rater, columns } = document.body.dataset;
// Pages opened from files may all share one store. Each answer has its own entry, so two tabs never undo each other.
const prefix = `plan-lcs,${study},${rater},`;
const tasks = [...document.querySelectorAll("section")];
const controlsIn = (element) => [...element.querySelectorAll("input, select")];
const isRadio = (control) => control.type === "radio";

function answersIn(element) {
  const answers = new Map();
  for (const control of controlsIn(element)) {
    const value = !isRadio(control) || control.checked ? control.value : "";
    answers.set(control.name, answers.get(control.name) || value);
  }
  return answers;
}

function withStore(use) {
  try {
    use(localStorage);
  } catch {
    document.getElementById("unsaved").textContent =
      "This browser cannot keep your answers. Download them before you close the page.";
  }
}

function checkQuestion(question) {
  const values = [...answersIn(question).values()];
  const repeated = values.find((value, index) => value && values.indexOf(value) < index);
  const warning = question.querySelector(".warning");
  if (warning) warning.textContent = repeated ? `Rank ${repeated} is used more than once. Use each rank once.` : "";
  question.classList.toggle("unfinished", Boolean(repeated) || values.includes(""));
}

function showProgress(changedTasks) {
  for (const task of changedTasks) {
    task.querySelectorAll("fieldset").forEach(checkQuestion);
    task.querySelector(".state").textContent = task.querySelector(".unfinished") ? "" : "(done)";
  }
  const done = tasks.filter((task) => !task.querySelector(".unfinished")).length;
  document.getElementById("progress").textContent = `${done} of ${tasks.length} tasks done`;
  document.getElementById("next").disabled = done === tasks.length;
}

function restore() {
  withStore((store) => {
    for (const control of controlsIn(document)) {
      const value = store.getItem(prefix + control.name) ?? "";
      if (isRadio(control)) control.checked = control.value === value;
      else control.value = value;
    }
  });
  showProgress(tasks);
}

function save({ target }) {
  withStore((store) => store.setItem(prefix + target.name, target.value));
  showProgress([target.closest("section")]);
}

// A browser reads 2 and a quick correction to 1 as "21", and would keep the 2.
function typeRank(event) {
  const { target, key } = event;
  const highest = target.options ? target.options.length - 1 : 0;
  if (event.ctrlKey || event.altKey || event.metaKey || highest > 9 || !(key >= 1 && key <= highest)) return;
  event.preventDefault();
  target.value = key;
  save(event);
}

function goToUnfinished() {
  const question = document.querySelector(".unfinished");
  question.closest("section").scrollIntoView();
  controlsIn(question)[0].focus();
}

// The report counts each finished question, also in a task that is unfinished.
function agreesToLoss() {
  const all = document.querySelectorAll("fieldset").length;
  const open = document.querySelectorAll(".unfinished").length;
  const fault = document.querySelector("select") ? "a rank missing or used twice" : "no answer";
  const counted = `${all - open} of your ${all} answers will count.`;
  const lost = `${open} ${open === 1 ? "question has" : "questions have"} ${fault}.`;
  return !open || confirm(`${counted} ${lost} You can download again later. Download now?`);
}

function download() {
  if (!agreesToLoss()) return goToUnfinished();
  // It starts with letters, so that a spreadsheet keeps it as text.
  const time = `UTC ${new Date().toISOString().replace("T", " ").replace("Z", "")}`;
  // A control's name is its task and question with a comma between. No cell holds free text, so none needs quotes.
  const rows = [...answersIn(document)].map(([name, answer]) => [study, rater, name, answer, time].join(","));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([[columns, ...rows, ""].join("\r\n")], { type: "text/csv" }));
  link.download = `answers-${study}-${rater}.csv`;
  link.click();
}

document.addEventListener("change", save);
document.addEventListener("keydown", typeRank);
document.getElementById("next").addEventListener("click", goToUnfinished);
document.getElementById("download").addEventListener("click", download);
window.addEventListener("storage", ({ key }) => key?.startsWith(prefix) && restore());
restore();
