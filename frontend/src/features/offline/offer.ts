/** The home page's offer of the download, which ends once it is declined or taken. */

import { readStored, writeStored } from "../../device/storage";

const KEY = "kings-corner-offline-offer-ended";

export const endOffer = () => writeStored(KEY, true);

export async function offerDownload(offer: HTMLElement): Promise<void> {
  if (readStored(KEY, false)) return;
  const { hasDownload, whyImpossible } = await import("./download");
  if (whyImpossible() || (await hasDownload().catch(() => true))) return;
  offer.hidden = false;
  offer.querySelector("button")?.addEventListener("click", () => {
    offer.hidden = true;
    endOffer();
  });
}
