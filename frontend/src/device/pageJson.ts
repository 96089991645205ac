/** Parses the JSON that the server wrote into the script element with this id. */
export const readPageJson = <Data>(id: string): Data =>
  JSON.parse(document.getElementById(id)?.textContent ?? "");
