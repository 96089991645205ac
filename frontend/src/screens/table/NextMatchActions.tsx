import { csrfToken } from "../../device/api";
import { useMatch } from "../../features/match/match";
import { t } from "../../i18n/translate";
import { isAlone, may } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { Button } from "../../ui/Button";
import { PostButton } from "../../ui/PostButton";

/** The buttons under the score once the match is over. */
export function NextMatchActions({ state }: { state: State }) {
  const { page } = useMatch();
  if (page.tournament) {
    return (
      <>
        <p class="suggestion">{t("If there is another round, you will be taken to its table.")}</p>
        <a class="button primary" autofocus href={`/tournaments/${page.tournament}`}>
          {t("Standings")}
        </a>
      </>
    );
  }
  return (
    <>
      <SuggestedLevel state={state} />
      <NextGame state={state} />
      <a class="button" href={page.club?.url ?? "/"}>
        {page.club ? t("The club") : t("Home")}
      </a>
    </>
  );
}

function NextGame({ state }: { state: State }) {
  const { page, rematch, goToNextTable } = useMatch();
  if (page.dailyUrl) {
    return (
      <a class="button primary" autofocus href={page.dailyUrl}>
        {t("How the others did")}
      </a>
    );
  }
  if (state.strangers) {
    return (
      <PostButton action="/lobby" class="button primary" autofocus>
        {t("Play someone now")}
      </PostButton>
    );
  }
  if (state.next_table) {
    return (
      <Button class="primary" autofocus onClick={() => goToNextTable(state)}>
        {isAlone(state) ? t("Go to the new deal") : t("Join the rematch")}
      </Button>
    );
  }
  if (!may(state, "rematch")) return null;
  return (
    <Button class="primary" autofocus onClick={rematch}>
      {isAlone(state) ? t("Play again") : t("Rematch")}
    </Button>
  );
}

function SuggestedLevel({ state }: { state: State }) {
  const { progress } = useMatch();
  const suggestion = progress.value?.suggestion;
  if (!suggestion || !isAlone(state) || !may(state, "rematch")) return null;
  return (
    <form class="suggestion" method="post" action={state.rated ? "/play/rated" : "/play/computer"}>
      <input type="hidden" name="csrfmiddlewaretoken" value={csrfToken()} />
      <p>{suggestion.message}</p>
      <button type="submit" class="button" name="level" value={suggestion.level}>
        {suggestion.label}
      </button>
    </form>
  );
}
