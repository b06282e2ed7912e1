// Talks to the server. Its templates escape users' text, and only their output may be set as HTML.

export async function post(route, settings, body) {
  let response;
  try {
    response = await fetch(`${route}?${new URLSearchParams(settings)}`, { method: "POST", body });
  } catch {
    throw new Error("the server did not answer. Check that plan-lcs serve is still running.");
  }
  const unreadable = { error: `the server answered ${response.status} ${response.statusText}.` };
  const answer = await response.json().catch(() => unreadable);
  if (answer.error) throw Object.assign(new Error(answer.error), { position: answer.error_position });
  return answer;
}

// Empty values are left out of the row.
export function exchange(row, settings = {}) {
  const given = Object.entries(row).filter(([, value]) => value?.length);
  return post("page/exchange", settings, JSON.stringify(Object.fromEntries(given)));
}

// Runs one task at a time in a view, and shows its progress or error in the form. The buttons are not disabled
// meanwhile, since that would throw away the keyboard's focus.
export async function whileBusy(form, message, task) {
  const view = form.closest("section");
  if (view.classList.contains("busy")) return;
  const status = form.querySelector("[role=status]");
  for (const old of view.querySelectorAll("[role=alert], [role=status]")) old.textContent = "";
  view.classList.add("busy");
  status.textContent = message;
  try {
    status.textContent = (await task()) ?? "";
  } catch (error) {
    status.textContent = "";
    form.querySelector("[role=alert]").textContent = error.message;
  } finally {
    view.classList.remove("busy");
  }
}

export function onSubmit(form, message, task) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(form, message, task);
  });
}
