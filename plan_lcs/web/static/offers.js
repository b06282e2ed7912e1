// After a step that takes something away, says so and offers it back.

import { byId, onClick, partOf } from "./forms.js";
import { goBack } from "./state.js";

const [bar, button] = byId("offer", "bring-back");
let offered = null;

export function withdrawOffer() {
  const after = bar.contains(document.activeElement) ? document.querySelector("main > section:not([hidden]) [data-start]") : null;
  [offered, bar.hidden] = [null, true];
  after?.focus();
}

// `afterwards` runs if it is taken up.
export function offerBack(words, step, afterwards) {
  [offered, bar.hidden] = [{ step, afterwards }, false];
  partOf(bar, "words").textContent = words;
}

onClick(button.id, () => {
  const { step, afterwards } = offered;
  goBack(step);
  afterwards?.();
  withdrawOffer();
});
onClick("close-offer", withdrawOffer);
// Whatever comes next would be undone with it. The history still has the step.
for (const type of ["input", "submit"]) document.addEventListener(type, withdrawOffer, true);
addEventListener("hashchange", withdrawOffer);
