/** The page that stands in for the site when it can't be reached, and sets up an offline game. */

import { hasUnfinishedGame, lastChoices, rememberChoices } from "../device/offlineStorage";

const CHECK_MS = 5000;

const show = (id: string, isShown: boolean) =>
  document.getElementById(id)?.toggleAttribute("hidden", !isShown);

const form = document.getElementById("offline-game") as HTMLFormElement;
for (const [name, value] of Object.entries(lastChoices() ?? {})) {
  const field = form.elements.namedItem(name) as HTMLInputElement | null;
  if (field) field.value = value;
}
// A field in a closed section can't show what is wrong with it.
form.addEventListener(
  "invalid",
  ({ target }) => (target as Element).closest("details")?.toggleAttribute("open", true),
  true,
);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  rememberChoices(form);
  location.assign("/offline/play#deal");
});

addEventListener("pageshow", async () => {
  const canResume = await hasUnfinishedGame();
  for (const id of ["resume", "replaces"]) show(id, canResume);
  form.querySelector("button.button")?.classList.toggle("primary", !canResume);
});

const standsIn = location.pathname !== "/offline/home";
show("unreachable", standsIn);

async function checkTheSite(): Promise<void> {
  const isBack = await fetch("/healthz").then(
    ({ ok }) => ok,
    () => false,
  );
  show("reachable", isBack);
  show("unreachable", standsIn && !isBack);
  setTimeout(checkTheSite, CHECK_MS);
}
// Back to the page that was asked for, such as a table.
if (standsIn) document.getElementById("reachable")?.setAttribute("href", "");
checkTheSite();
