/** The list of usual card values and the box for each rank. Both write to the form's one field. */

const OWN = "own";

/** Returns a function that shows the field's value in them, for when something else has set it. */
export function enhanceCardValues(field: HTMLInputElement): () => void {
  const part = field.closest(".field") as HTMLElement;
  const tables = part.querySelector("select") as HTMLSelectElement;
  const ranks = part.querySelector(".ranks") as HTMLElement;
  const boxes = [...ranks.querySelectorAll("input")];
  const typed = () => boxes.map(({ value }) => value.normalize("NFKC").trim()).join("/");

  function show(): void {
    const isTyping = tables.value === OWN && field.value === typed();
    if (isTyping) return;
    const isListed = [...tables.options].some(({ value }) => value === field.value);
    tables.value = isListed ? field.value : OWN;
    const costs = field.value.split("/");
    for (const [rank, box] of boxes.entries()) box.value = field.value ? (costs[rank] ?? "") : "1";
    ranks.hidden = !field.value;
  }

  tables.addEventListener("input", () => {
    field.value = tables.value === OWN ? typed() : tables.value;
    ranks.hidden = !field.value;
  });
  ranks.addEventListener("input", () => {
    field.value = typed();
    tables.value = OWN;
  });
  return show;
}
