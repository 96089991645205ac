import { t } from "../../i18n/translate";

export function ClosedRoom() {
  return (
    <div class="page room">
      <main class="panel">
        <h1>{t("An admin closed this table")}</h1>
        <a class="button primary" href="/">
          {t("Back to the home page")}
        </a>
      </main>
    </div>
  );
}
