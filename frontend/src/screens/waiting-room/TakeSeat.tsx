import { useMatch } from "../../features/match/match";
import { t } from "../../i18n/translate";
import { NameForm } from "../../ui/NameForm";

export function TakeSeat() {
  const { page, identify, sitAs, freeFaces } = useMatch();
  const take = async (name: string, face: string) => (await identify(face)) && sitAs(name, face);
  return (
    <NameForm
      label={t("Your name")}
      action={t("Take a seat")}
      initial={page.name}
      faces={freeFaces()}
      onName={take}
    />
  );
}
