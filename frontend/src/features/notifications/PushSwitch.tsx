import { mdiBellRing, mdiExportVariant } from "@mdi/js";
import { t } from "../../i18n/translate";
import { withElements } from "../../i18n/withElements";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Problem } from "../../ui/Problem";
import { pushProblem, pushStatus, turnPushOff, turnPushOn } from "./push";

/** Turns this device's notifications on or off, or says why they can't be had. */
export function PushSwitch() {
  switch (pushStatus.value) {
    case "unknown":
      return null;
    case "insecure":
      return (
        <p>
          {t("Browsers allow notifications only from an address that starts with https.")}{" "}
          <a href="/far-away">{t("How this site can get one")}</a>
        </p>
      );
    case "needsInstall":
      return <HomeScreenSteps />;
    case "unsupported":
      return (
        <p>
          {t(
            "This browser has no notifications. A private window has none, nor has a browser inside a chat app, nor an iPhone before iOS 16.4.",
          )}
        </p>
      );
    case "blocked":
      return (
        <p>
          {t(
            "Notifications are blocked for this site. Allow them in the browser’s settings for it, and then reload this page.",
          )}
        </p>
      );
    case "on":
      return (
        <>
          <p role="status">{t("Notifications are on.")}</p>
          <Button onClick={turnPushOff}>{t("Turn them off")}</Button>
        </>
      );
    case "off":
      return (
        <>
          <Button icon={mdiBellRing} class="primary" onClick={turnPushOn}>
            {t("Turn on notifications")}
          </Button>
          <Problem text={pushProblem.value} />
        </>
      );
  }
}

function HomeScreenSteps() {
  return (
    <>
      <p>{t("An iPhone or iPad gets notifications only from a site on its Home Screen.")}</p>
      <ol>
        <li>
          {withElements(t("In Safari, tap Share {icon}. It may be in the ••• menu."), {
            icon: <Icon path={mdiExportVariant} />,
          })}
        </li>
        <li>{t("Choose Add to Home Screen, and then Add.")}</li>
        <li>{t("Open Kings Corner from its new icon. Your games will be there.")}</li>
        <li>{t("Open your game, and tap Notify me.")}</li>
      </ol>
    </>
  );
}
