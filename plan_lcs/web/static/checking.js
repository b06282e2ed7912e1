// Asks the server about the open bot whenever it changes: its mistake, what is withheld, and its file or form.

import { post } from "./requests.js";
import { onChange, put, refresh } from "./state.js";
import { currentBot, opened, toSend } from "./workspace.js";

const PAUSE_MILLISECONDS = 400;

let [asked, timer, last] = [null, null, {}];

const signature = () => JSON.stringify([opened().bot, toSend(currentBot())]);

// The latest answer about this bot. It is `fresh` if the bot has not changed since.
export const findings = () => (last.bot === opened().bot ? { ...last, fresh: last.about === signature() } : {});

export async function checkNow() {
  clearTimeout(timer);
  const [about, bot] = [(asked = signature()), currentBot()];
  const answer = await post("page/bot", {}, JSON.stringify(toSend(bot))).catch((error) => ({ failure: error.message }));
  if (about !== signature()) return;
  const followed = { form: answer.file && { file: answer.file }, file: answer.form && { form: answer.form } }[bot.ahead];
  if (followed) put(`bot:${opened().bot}`, { ...currentBot(), ...followed, ahead: null });
  last = { ...answer, bot: opened().bot, about: (asked = signature()) };
  refresh();
}

onChange(() => {
  if (asked === signature()) return;
  asked = signature();
  clearTimeout(timer);
  timer = setTimeout(checkNow, PAUSE_MILLISECONDS);
});
document.getElementById("key")?.addEventListener("change", checkNow);
document.getElementById("check-again").addEventListener("click", checkNow);
