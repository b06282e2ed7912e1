// Shows the view that the address names.

import "./fields.js";
import "./analyse.js";
import "./compare.js";
import "./converse.js";
import "./downloads.js";
import "./saved.js";
import { reveal } from "./forms.js";
import { refresh } from "./state.js";

const links = [...document.querySelectorAll("nav a")];

function showView() {
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  const had = document.activeElement.closest("section");
  for (const link of links) {
    document.querySelector(`${link.hash}-view`).hidden = link !== current;
    if (link === current) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  refresh();
  if (had?.hidden) document.querySelector(`${current.hash}-view [data-start]`)?.focus();
}

addEventListener("hashchange", showView);
showView();
if (document.querySelector("#exchanges li")) reveal(document.getElementById("say"));
