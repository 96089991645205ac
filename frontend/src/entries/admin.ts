/** Keeps the admin's overview up to date. */

const REFRESH_MS = 3000;

const now = document.getElementById("now") as HTMLElement;
let shown = "";

async function refresh(): Promise<void> {
  const response = await fetch(now.dataset.source ?? "", { redirect: "error" });
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text();
  if (html !== shown) now.innerHTML = html;
  shown = html;
}

setInterval(() => {
  if (document.hidden) return;
  // Figures that could not be fetched again are dimmed, so that they do not pass for current.
  refresh().then(
    () => now.classList.remove("stale"),
    () => now.classList.add("stale"),
  );
}, REFRESH_MS);
