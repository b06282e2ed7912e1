// Talks to the server. Its templates escape users' text, and only their output may be set as HTML.

const LOST = "The server did not answer. Check that plan-lcs serve is still running.";
const NO_KEY = "This server needs its API key. Enter the right one at the top of the page.";

// The key goes in a header and never in a cookie, so no other site can make the browser send it.
function keyHeader() {
  const key = document.getElementById("key")?.value.trim() ?? "";
  return /^[!-~]+$/.test(key) ? { Authorization: `Bearer ${key}` } : {};
}

// An error from the server also has the `field` that it is about, and perhaps a `position` or `columns`.
function checked(answer) {
  if (answer.error) throw Object.assign(new Error(answer.error), answer);
  return answer;
}

async function send(route, settings, body, signal) {
  const options = { method: "POST", headers: keyHeader(), body, signal };
  const response = await fetch(`${route}?${new URLSearchParams(settings)}`, options);
  if (response.ok) return response;
  if (response.status === 401) throw new Error(NO_KEY);
  const unreadable = { error: `The server answered ${response.status} ${response.statusText}.` };
  return checked(await response.json().catch(() => unreadable));
}

// A connection that fails, at any point, gives a TypeError.
function explained(error) {
  throw error instanceof TypeError ? new Error(LOST) : error;
}

export function post(route, settings, body, signal) {
  return send(route, settings, body, signal).then((response) => response.json()).catch(explained);
}

async function follow(response, onDrafts) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    for (const event of lines.map((line) => checked(JSON.parse(line)))) {
      if (event.row) return event;
      onDrafts(event.drafts_html);
    }
  }
  throw new Error(LOST);
}

// `onDrafts` gets the plans as HTML, before the reply. Empty values are left out of the row.
export function exchange(row, settings, signal, onDrafts) {
  const given = JSON.stringify(Object.fromEntries(Object.entries(row).filter(([, value]) => value?.length ?? value)));
  return send("page/exchange", settings, given, signal).then((response) => follow(response, onDrafts)).catch(explained);
}
