// What can be taken away: the bot as a folder, and the conversation as a test, as rows or as text.

import { goToMistake } from "./definition.js";
import { byId, clearMessages, download, onClick, showError, tell } from "./forms.js";
import { post } from "./requests.js";
import { asJsonLines, asText, replyOf } from "./transcript.js";
import { currentBot, currentTalk, toSend } from "./workspace.js";

const [panel] = byId("download-panel");
let isBusy = false;

const localTime = (time) => new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
const outcomeOf = (row) => JSON.stringify([row.asking ?? null, row.done?.task, Boolean(row.handoff), row.sources?.map(({ text }) => text) ?? []]);

async function saveFolder(progress, extra, suffix, report) {
  if (isBusy) return;
  const bot = currentBot();
  clearMessages(panel);
  tell(panel, progress);
  isBusy = true;
  try {
    const answer = await post("page/bot/folder", {}, JSON.stringify({ name: bot.name, bot: toSend(bot), ...extra }));
    download(`${answer.name}${suffix}.zip`, "application/zip", Uint8Array.from(atob(answer.zip), (byte) => byte.charCodeAt(0)));
    tell(panel, report(answer));
  } catch (error) {
    showError(panel, error);
    if (error.mistake) goToMistake();
  } finally {
    isBusy = false;
  }
}

function onTalk(id, act) {
  onClick(id, () => {
    const talk = currentTalk();
    clearMessages(panel);
    if (talk.exchanges.length) act(talk);
    else tell(panel, "Talk to the bot first.");
  });
}

onClick("save-bot", () => {
  saveFolder("Packing…", {}, "", ({ name }) => `Downloaded. Unzip it, and run: plan-lcs serve --bot ${name}/bot.yaml`);
});
onTalk("save-test", ({ exchanges, time }) => {
  const rows = exchanges.map((exchange) => replyOf(exchange).row);
  const extra = { utterances: rows.map((row) => row.utterance), now: localTime(time) };
  saveFolder("Having the conversation again with the bot as it is now…", extra, "-with-test", ({ name, turns }) => {
    const changed = rows.filter((row, place) => outcomeOf(row) !== outcomeOf(turns[place])).map((row) => `“${row.utterance}”`);
    const warning = changed.length ? `\nThe bot now does something else with ${changed.join(", ")}, and the test expects that.` : "";
    return `Downloaded. Unzip it, and run: plan-lcs test ${name}${warning}`;
  });
});
onTalk("save", ({ exchanges }) => download("conversation.jsonl", "application/jsonl", asJsonLines(exchanges)));
onTalk("copy", async ({ exchanges }) => {
  try {
    await navigator.clipboard.writeText(asText(exchanges));
    tell(panel, "Copied.");
  } catch {
    showError(panel, new Error("This browser does not let the page copy. Download the conversation instead."));
  }
});
