// Keeps a page from showing old data as current once the command that served it has ended.

import { el } from "./dom.js";

const CHECK_EVERY_MS = 1000;

const warning = el("p", { class: "outdated", role: "alert" }, "This page is out of date: its command has stopped, or cannot be reached.");

async function check() {
  const reply = await fetch("running").catch(() => null);
  // Each run has its own secret. A reload replaces this page with the new server's refusal.
  if (reply?.status === 403 || reply?.status === 404) return location.reload();
  if (reply?.ok) warning.remove();
  else if (!warning.isConnected) document.body.append(warning);
  setTimeout(check, CHECK_EVERY_MS);
}

setTimeout(check, CHECK_EVERY_MS);
