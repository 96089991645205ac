import { mdiArrowRightBold } from "@mdi/js";
import { CardFace } from "../../cards/CardFace";
import { t } from "../../i18n/translate";
import { Icon } from "../../ui/Icon";
import type { Laid } from "./turns";

/** A turn at a glance, for the eye only. A pile that was moved is its bottom card and an arrow. */
export function LaidCards({ laid }: { laid: Laid[] }) {
  return (
    <span class="laid" aria-hidden="true">
      {laid.map((each, index) => (
        <span key={index}>
          <CardFace card={each.type === "play" ? each.card : (each.cards[0] ?? "")} />
          {each.type === "move" && <Icon path={mdiArrowRightBold} />}
        </span>
      ))}
      {!laid.length && <em>{t("No play")}</em>}
    </span>
  );
}
