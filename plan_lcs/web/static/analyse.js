// Who asks for what in a pasted or uploaded conversation.

import "./filters.js";
import { byId, clearMessages, download, mark, onClick, onSubmit, reveal, showError, tell } from "./forms.js";
import { post } from "./requests.js";

const [view, form, pasted, upload, dropFile, planner, reading, columns, doubt, results] = byId(
  "analyse-view", "analyse-form", "pasted", "upload", "drop-file", "planner", "reading", "columns", "doubt", "results",
);
const options = [...reading.querySelectorAll("[name]")];

// The options as they were last sent, which belong to that input.
let sent = {};
let request = null;
let saveResults = null;

const settings = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));

// Results, errors and a request in progress are all about the input as it was.
function forgetResults() {
  request?.abort();
  results.hidden = true;
  clearMessages(form);
  columns.replaceChildren();
  const set = options.filter((field) => field.name in settings());
  const labels = set.map((field) => field.labels[0].textContent.trim() + (field.checked ? "" : `: ${field.value}`));
  document.getElementById("reading-state").textContent = labels.join(", ");
  dropFile.hidden = !upload.files.length;
  pasted.classList.toggle("unused", !dropFile.hidden);
}

// An option that was set since the last analysis is meant for the new input, and stays.
function changeInput() {
  for (const field of options.filter(({ name }) => settings()[name] === sent[name])) {
    field[field.type === "checkbox" ? "checked" : "value"] = "";
  }
  sent = {};
  forgetResults();
}

function usePasted() {
  upload.value = "";
  changeInput();
}

function offerColumns({ field, columns: names = [] }) {
  if (!field?.endsWith("_column") || !names.length) return;
  const input = form.elements[field];
  columns.append(`${input.labels[0].textContent}:`);
  for (const name of names) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
    columns.appendChild(button).addEventListener("click", () => {
      input.value = name;
      // This button is about to go, and the keyboard's place with it.
      form.querySelector(".primary").focus({ preventScroll: true });
      analyse();
    });
  }
}

// Read before sending, or a file that was saved again since it was chosen would look like a server that is down.
async function contentOf(file) {
  if (file.size > Number(view.dataset.maxBytes)) {
    throw new Error(`${file.name}: over ${view.dataset.maxSize}. The command plan-lcs asks takes any size.`);
  }
  return file.arrayBuffer().catch(() => {
    throw new Error(`${file.name}: it has changed or cannot be read. Choose it again.`);
  });
}

function showResults(answer, file) {
  clearMessages(form);
  document.getElementById("analysed").textContent = file?.name ?? "the pasted text";
  document.getElementById("analysis").innerHTML = answer.html;
  saveResults = () => download(`${file ? `${file.name.replace(/\.\w+$/, "")}-` : ""}asks.csv`, "text/csv", answer.csv);
  results.hidden = false;
  if (answer.doubt) {
    doubt.textContent = answer.doubt.error;
    mark(form, answer.doubt.field);
    offerColumns(answer.doubt);
  }
  (answer.doubt ? doubt : results).scrollIntoView();
}

async function analyse() {
  const [file] = upload.files;
  forgetResults();
  if (!file && !pasted.value.trim()) return tell(form, "Paste some text, or choose a file.");
  const { signal } = (request = new AbortController());
  sent = settings();
  tell(form, "Reading…");
  try {
    // Pasted text is always sent as UTF-8.
    const query = { ...sent, planner: planner.value, ...(file ? { name: file.name } : { encoding: "" }) };
    const answer = await post("page/analysis", query, file ? await contentOf(file) : pasted.value, signal);
    if (!signal.aborted) showResults(answer, file);
  } catch (error) {
    if (signal.aborted) return;
    offerColumns(error);
    reveal(columns);
    showError(form, error);
  }
}

onSubmit(form, analyse);
onClick("download", () => saveResults());
onClick("drop-file", usePasted);
upload.addEventListener("change", changeInput);
for (const choice of [planner, reading]) choice.addEventListener("input", forgetResults);
// Mending a word leaves the same input, and replacing the whole text makes a new one.
pasted.addEventListener("beforeinput", () => {
  if (pasted.selectionEnd - pasted.selectionStart === pasted.value.length) changeInput();
});
pasted.addEventListener("input", () => (upload.files.length ? usePasted() : forgetResults()));
forgetResults();
