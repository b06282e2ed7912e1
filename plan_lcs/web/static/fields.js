// Keeps what is typed in Compare and Analyse.

import { setValue } from "./forms.js";
import { change, onChange, read } from "./state.js";
import "./upgrade.js";

// A longer text would crowd the bots and their history out of the browser's few megabytes.
const MAX_CHARACTERS = 300_000;
const TOO_LONG = "This text is too long to be saved in the browser, so a reload will lose it.";

for (const field of document.querySelectorAll("[data-kept]")) {
  const [name, first] = [`field:${field.id}`, field.value];
  const label = `Typed in ${field.closest("section").getAttribute("aria-label")}`;
  const warning = Object.assign(document.createElement("p"), { className: "policy", textContent: TOO_LONG });
  const show = () => warning.isConnected || setValue(field, read(name) ?? first);
  field.addEventListener("input", () => {
    if (field.value.length > MAX_CHARACTERS) return field.after(warning);
    warning.remove();
    change(label, { [name]: field.value }, field);
  });
  onChange(show);
  show();
}
