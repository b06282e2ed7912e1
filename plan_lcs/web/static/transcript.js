// A conversation on the page, and as text. An exchange has every reply that was written for it, and the `chosen` one.

import { copyOf, partOf } from "./forms.js";

const FOLD_CHARACTERS = 400;
const FOLD_LINES = 6;

export const replyOf = (exchange) => exchange.replies[exchange.chosen];

// A request for a secret is not to be given an answer.
export const openQuestionsOf = ({ row, prying = [] }) => (row.unanswered ?? []).filter((each) => !prying.includes(each));

const othersOf = (exchange) => exchange.replies.filter((reply) => reply !== replyOf(exchange));
const speakerOf = ({ role }) => (role ? role.replace(/^./u, (letter) => letter.toUpperCase()) : "Bot");

function offerFold(item, exchange) {
  const [said, button] = [partOf(item, "utterance"), partOf(item, "fold")];
  const text = replyOf(exchange).row.utterance;
  if (text.length <= FOLD_CHARACTERS && text.split("\n").length <= FOLD_LINES) return;
  const fold = (unfolded) => {
    said.classList.toggle("folded", !unfolded);
    button.textContent = unfolded ? "Show less" : "Show all";
    button.setAttribute("aria-expanded", unfolded);
  };
  button.hidden = false;
  button.addEventListener("click", () => fold(said.classList.contains("folded")));
  fold(false);
}

// Only the last exchange can change its reply, since later ones answer the chosen one.
function listOthers(item, exchange, choose) {
  const [details, others] = [partOf(item, "others"), othersOf(exchange)];
  Object.assign(details, { hidden: !others.length, open: Boolean(choose) });
  details.querySelector("summary").textContent = `${others.length} other ${others.length === 1 ? "reply" : "replies"}`;
  for (const reply of others) {
    const [text, button] = details.querySelector("ul").appendChild(copyOf("other-reply")).children;
    text.textContent = reply.row.response;
    button.hidden = !choose;
    button.addEventListener("click", () => choose(exchange.replies.indexOf(reply)));
  }
}

function listSources(item, reply, { cite, answer }) {
  for (const source of reply.cited ?? []) {
    const [text, button] = item.querySelector(".sources").appendChild(copyOf("source")).children;
    const place = source.file ? `${source.file.replace(/\.md$/, "")}, line ${source.line}` : "the setting";
    text.textContent = source.page ? `“${source.text}”` : `“${source.text}” From ${place}.`;
    Object.assign(button, { hidden: !source.page, textContent: `Show in ${place}` });
    button.addEventListener("click", () => cite(source));
  }
  const [unanswered, open] = [partOf(item, "unanswered"), openQuestionsOf(reply)];
  unanswered.hidden = !open.length;
  unanswered.firstElementChild.textContent = `Unanswered: “${open.join("”, “")}”`;
  unanswered.lastElementChild.addEventListener("click", () => answer(open[0]));
}

// `actions` can `choose` another reply, `cite` a source on its page, and `answer` an open question.
export function itemFor(exchange, actions, isLast) {
  const [item, reply] = [copyOf("exchange"), replyOf(exchange)];
  partOf(item, "utterance").innerHTML = reply.utterance_html;
  partOf(item, "reply").innerHTML = reply.reply_html;
  item.querySelector(".theirs .who").textContent = speakerOf(reply.row);
  offerFold(item, exchange);
  listSources(item, reply, actions);
  listOthers(item, exchange, isLast && actions.choose);
  return item;
}

export function asText(exchanges) {
  const rows = exchanges.map((exchange) => replyOf(exchange).row);
  return rows.map((row) => `You: ${row.utterance}\n${speakerOf(row)}: ${row.response}\n`).join("");
}

// The rows that `plan-lcs chat` saves, less the keys that only served to get a new reply.
export function asJsonLines(exchanges) {
  return exchanges.map((exchange) => {
    const { dialogue_id, earlier_replies, ...row } = replyOf(exchange).row;
    const others = othersOf(exchange).map(({ row: { response_plan, response } }) => ({ response_plan, response }));
    return `${JSON.stringify(others.length ? { ...row, other_replies: others } : row)}\n`;
  }).join("");
}
