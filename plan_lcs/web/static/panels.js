// The panels beside the conversation, of which one is open.

import { keep, recall } from "./storage.js";

const buttons = [...document.querySelectorAll("#tabs button")];

export function openPanel(name) {
  keep("panel", name);
  document.getElementById("build-view").dataset.panel = name;
  for (const button of buttons) {
    button.setAttribute("aria-pressed", button.value === name);
    document.getElementById(`${button.value}-panel`).hidden = button.value !== name;
  }
}

// Opens whatever hides an element, and brings it into view.
export function goTo(element, focused = element) {
  openPanel(element.closest(".panel").id.replace("-panel", ""));
  for (let outer = element.closest("details"); outer; outer = outer.parentElement.closest("details")) outer.open = true;
  focused.focus({ preventScroll: true });
  element.scrollIntoView({ block: "center" });
}

for (const button of buttons) button.addEventListener("click", () => openPanel(button.value));
openPanel(recall("panel") ?? buttons[0].value);
