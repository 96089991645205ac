import { page } from "../table/page";
import { ShareButtons } from "../ui/ShareButtons";

const FAR_AWAY = <a href={`/far-away?table=${page.code}`}>Friends farther away?</a>;

const REACH = {
  computer: (
    <>
      <strong>Only this computer can open this link.</strong> To invite phones on your Wi-Fi, stop
      the site and start it again with <code>--lan</code>. This table will still be here. {FAR_AWAY}
    </>
  ),
  network: (
    <>
      <strong>Anyone on this Wi-Fi can open this link.</strong> {FAR_AWAY}
    </>
  ),
  internet: <strong>Anyone who has this link can open it.</strong>,
};

export function Invite() {
  const { url, reach } = page.invite;
  return (
    <section class="panel invite">
      <h2>Invite your friends</h2>
      <input readOnly value={url} aria-label="Link to this table" />
      <div class="actions">
        <ShareButtons url={url} />
      </div>
      <div class="ways-in">
        <img
          src={`/t/${page.firstCode}/qr.svg`}
          alt="QR code of the link"
          width={132}
          height={132}
        />
        <p>
          Table code <strong class="code">{page.firstCode}</strong>
        </p>
      </div>
      {page.firstCode !== page.code && (
        <p>This same link always leads to your group’s current game.</p>
      )}
      <p class="quiet">{REACH[reach]}</p>
    </section>
  );
}
