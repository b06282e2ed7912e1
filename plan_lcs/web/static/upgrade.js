// Takes over what version 1 of the saved state, which lived in the tab, still holds.

import { isAllSaved, newId, put } from "./state.js";
import { keep, recall } from "./storage.js";

const SCENE = ["role", "setting", "policy"];
const fields = [...document.querySelectorAll("[data-kept]")].map((field) => field.id);

function botFor(scene, known) {
  const key = JSON.stringify(SCENE.map((part) => scene[part] ?? ""));
  if (!SCENE.some((part) => scene[part])) return "mine";
  if (!known.has(key)) {
    known.set(key, newId());
    const form = { ...scene, triggers: [], tasks: [] };
    put(`bot:${known.get(key)}`, { name: `Earlier scene ${known.size}`, file: "version: 1\n", form, ahead: "form", pages: [] });
  }
  return known.get(key);
}

const old = recall("conversation");
if (old) {
  const present = { exchanges: old.exchanges, scene: Object.fromEntries(SCENE.map((part) => [part, recall(part) ?? ""])) };
  const known = new Map();
  for (const each of [...old.shelved, present]) {
    const [bot, talk] = [botFor(each.scene, known), newId()];
    const shown = each.exchanges.at(-1)?.replies[each.exchanges.at(-1).chosen].frames.map((frame) => frame.notation);
    const notation = each === present && shown && recall("plan");
    const edit = notation && notation !== (shown.join("\n") || "RESPOND") ? { notation, items: [], ahead: true } : null;
    put(`talk:${talk}`, { bot, time: Date.now(), exchanges: each.exchanges, edit });
    if (each !== present) continue;
    put(`draft:${talk}`, { text: recall("utterance") ?? "", sending: old.unanswered });
    keep("open", { bot, talk });
  }
}
if (recall("comparison")) put("comparison", recall("comparison"));
for (const id of fields) if (recall(id) !== null) put(`field:${id}`, recall(id));
if (isAllSaved()) for (const name of ["conversation", "comparison", "utterance", "plan", ...SCENE, ...fields]) keep(name, null);
