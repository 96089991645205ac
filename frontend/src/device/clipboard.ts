export async function copyText(text: string, button: HTMLElement): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Plain http, which home networks use, has no clipboard API. Copy from a temporary field.
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true });
  button.after(field);
  field.select();
  document.execCommand("copy");
  field.remove();
  button.focus();
}
