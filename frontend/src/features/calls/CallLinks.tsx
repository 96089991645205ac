import { mdiPhone } from "@mdi/js";
import { t } from "../../i18n/translate";
import { useSession } from "../../session/context";
import { Icon } from "../../ui/Icon";
import { useMatch } from "../match/match";

export function JoinCall() {
  const call = useSession().presence.value?.call;
  if (!call) return null;
  return (
    <a class="button call" href={call.url} target="_blank" rel="noopener noreferrer">
      <Icon path={mdiPhone} />
      <span>
        {t("Join the call")}{" "}
        <small dir="ltr" translate={false}>
          {call.host}
        </small>
      </span>
    </a>
  );
}

export function ChangeCall() {
  const presence = useSession().presence.value;
  const { page } = useMatch();
  if (!presence?.may_set_call) return null;
  return (
    <a class="link" href={`/t/${page.code}/call`}>
      {presence.call ? t("Change the call link") : t("Add a call link")}
    </a>
  );
}
