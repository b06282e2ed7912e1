// What belongs to this tab alone, and ends with it: the API key, what is open, and a customer's chat.

const PREFIX = "plan-lcs 1 ";

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    if (value === null) sessionStorage.removeItem(PREFIX + name);
    else sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // A browser may deny storage to a frame, which then works until it is reloaded.
  }
}

export function keepInTab(field) {
  if (!field) return;
  field.value = recall(field.id) ?? field.value;
  for (const type of ["input", "change"]) field.addEventListener(type, () => keep(field.id, field.value));
}

keepInTab(document.getElementById("key"));
