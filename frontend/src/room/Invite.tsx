import { mdiCheck, mdiContentCopy, mdiShareVariant } from "@mdi/js";
import { useState } from "preact/hooks";
import { page } from "../table/page";
import { copyText } from "../ui/copy";
import { Icon } from "../ui/Icon";

const REACH = {
  computer: (
    <>
      <strong>Only this computer can open this link.</strong> To invite phones on your Wi-Fi, stop
      the site and start it again with <code>--lan</code>. This table will still be here.
    </>
  ),
  network: (
    <>
      <strong>Anyone on this Wi-Fi can open this link.</strong> For friends farther away, the site
      needs a public address.
    </>
  ),
  internet: <strong>Anyone who has this link can open it.</strong>,
};

export function Invite() {
  const { url, reach } = page.invite;
  const [copied, setCopied] = useState(false);
  return (
    <section class="panel invite">
      <h2>Invite your friends</h2>
      <input readOnly value={url} aria-label="Link to this table" />
      <div class="actions">
        <button
          type="button"
          class="button"
          onClick={(event) => copyText(url, event.currentTarget).then(() => setCopied(true))}
        >
          <Icon path={copied ? mdiCheck : mdiContentCopy} /> {copied ? "Copied" : "Copy link"}
        </button>
        {"share" in navigator && (
          <button
            type="button"
            class="button"
            onClick={() => navigator.share({ title: "Kings Corner", url }).catch(() => {})}
          >
            <Icon path={mdiShareVariant} /> Share
          </button>
        )}
      </div>
      <div class="ways-in">
        <img src={`/t/${page.code}/qr.svg`} alt="QR code of the link" width={132} height={132} />
        <p>
          Table code <strong class="code">{page.code}</strong>
        </p>
      </div>
      <p class="quiet">{REACH[reach]}</p>
    </section>
  );
}
