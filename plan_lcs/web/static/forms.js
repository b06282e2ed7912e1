// What the views' forms share.

export const byId = (...ids) => ids.map((id) => document.getElementById(id));
export const partOf = (element, name) => element.querySelector(`[data-part=${name}]`);
export const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// A double click counts once, also where its first half has moved another button under the pointer.
export function onClick(id, act) {
  document.getElementById(id).addEventListener("click", (event) => event.detail > 1 || act(event));
}

// Leaves alone a field that has the value already, and so its caret.
export function setValue(field, value) {
  if (field.type === "checkbox") field.checked = Boolean(value);
  else if (field.value !== value) field.value = value;
}

// Gives a list one copy of a template for each item. It keeps the copies that it has, and so the focus.
export function syncList(list, items, template, show) {
  while (list.children.length > items.length) list.lastElementChild.remove();
  while (list.children.length < items.length) list.append(copyOf(template));
  items.forEach((item, place) => show(list.children[place], item, place));
}

// If `act` removes or hides what has the focus, `fallback` gets it.
export function keepingFocus(fallback, act) {
  const had = document.activeElement;
  const isUsable = () => had.getClientRects().length > 0 && !had.matches(":disabled");
  const wasUsable = isUsable();
  act();
  if (wasUsable && !isUsable()) fallback.focus({ preventScroll: true });
}

export function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

// Sets a field as typing would, so that it is kept.
export function fill(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

// Where not all fit, the last wins.
export function reveal(...elements) {
  for (const element of elements) element?.scrollIntoView({ block: "nearest" });
}

export function clearMessages(within) {
  for (const old of within.querySelectorAll("[role=alert], [role=status]")) old.textContent = "";
  for (const field of within.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

export function tell(form, message) {
  const status = form.querySelector("[role=status]");
  status.textContent = message;
  reveal(status);
}

// Opens and marks the field of this view that the server has named, if it has one.
export function mark(form, name) {
  const field = form.closest("section").querySelector(`[data-field="${name}"]`);
  field?.setAttribute("aria-invalid", "true");
  field?.closest("details")?.setAttribute("open", "");
  return field;
}

export function showError(form, error) {
  const alert = partOf(form, "error") ?? form.querySelector("[role=alert]");
  form.querySelector("[role=status]").textContent = "";
  alert.textContent = error.message;
  reveal(mark(form, error.field), alert);
}

export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

document.addEventListener("input", ({ target }) => target.removeAttribute("aria-invalid"), true);
// The same for a form's own button, which an `onClick` does not guard.
document.addEventListener("click", (event) => event.detail > 1 && event.target.matches("form button") && event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("[data-enter-submits]")) return;
  event.preventDefault();
  if (!event.repeat) event.target.form.requestSubmit();
});
