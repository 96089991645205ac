import { useEffect } from "preact/hooks";
import { JoinCall } from "../../features/calls/CallLinks";
import { useChat } from "../../features/chat/chatStore";
import { HelpButton } from "../../features/help/HelpButton";
import { useMatch } from "../../features/match/match";
import { usePresence } from "../../features/presence/usePresence";
import { HouseRules } from "../../features/rules/HouseRules";
import { ClaimPrompt } from "../../features/seats/ClaimPrompt";
import { TelevisionOverlay } from "../../features/television/TelevisionOverlay";
import { isolate } from "../../i18n/format";
import { andList } from "../../i18n/lists";
import { t, tn } from "../../i18n/translate";
import { freeSeats, isHost, isShared, may, takenSeats } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { nameOf, namesOf } from "../../text/players";
import { winsTally } from "../../text/results";
import { Brand } from "../../ui/Brand";
import { Button } from "../../ui/Button";
import { LanguageSwitch } from "../../ui/LanguageSwitch";
import { Problem } from "../../ui/Problem";
import { ChatPanel, ClaimDialog } from "../table/loadPeopleParts";
import { Invite } from "./Invite";
import { AddPlayers, Seats } from "./Seats";
import { TakeSeat } from "./TakeSeat";

export function WaitingRoom({ state }: { state: State }) {
  const { notice, overlay } = useSession();
  const { page, addNonce, leave } = useMatch();
  const chat = useChat();
  const [seated, open] = [state.you !== null, overlay.value];
  const [free, problem] = [freeSeats(state).length, !open && notice.value];
  useEffect(() => {
    if (!seated) return;
    addNonce();
    // On a phone, the form that took the seat was below the table.
    scrollTo(0, 0);
  }, [seated]);
  return (
    <div class="page room">
      <header class="masthead">
        <Brand>{t("Kings Corner")}</Brand>
        {page.club ? (
          <a href={page.club.url}>{t("Back to the club")}</a>
        ) : (
          <a href={`/rules?table=${page.code}`}>{t("How to play")}</a>
        )}
      </header>
      <main>
        <h1>
          {state.host === null
            ? t("An empty table")
            : t("{name}’s table", { name: nameOf(state, state.host) })}
        </h1>
        {state.days && (
          <p>
            {tn(
              "A game over days, with {count} day for each turn.",
              "A game over days, with {count} days for each turn.",
              state.days,
            )}
          </p>
        )}
        {page.club && isHost(state) && !state.games && (
          <p>
            {page.club.invited.length
              ? t("You have invited {names}.", { names: andList(page.club.invited.map(isolate)) })
              : t("The members of {club} can see this game on its page.", {
                  club: isolate(page.club.name),
                })}
          </p>
        )}
        {state.strangers && (
          <p>{t("This table is open to strangers, so chat is ready-made phrases only.")}</p>
        )}
        <div class="columns">
          <section class="gathering" aria-label={t("Players")}>
            <Seats state={state}>
              {seated && <NextStep state={state} />}
              {free > 0 && (
                <p class="quiet">{tn("{count} free seat", "{count} free seats", free)}</p>
              )}
            </Seats>
            {seated && <Problem text={problem} />}
            {seated && state.days && (
              <p class="quiet">
                {isHost(state)
                  ? t("Nobody needs to wait here. Come back and deal when everyone has joined.")
                  : t("You can close this page. Your seat is kept.")}
              </p>
            )}
            {state.games > 0 && <p class="quiet">{winsTally(state)}</p>}
            <JoinCall />
            <AddPlayers state={state} />
            <HelpButton state={state} />
          </section>
          {seated ? (
            <Invite state={state} />
          ) : (
            <section class="panel">
              <WayIn state={state} />
              <Problem text={problem} />
            </section>
          )}
          <section class="panel">
            <h2>
              {state.is_preset
                ? t("{preset} rules", { preset: state.rules_name })
                : state.rules_name}
            </h2>
            <HouseRules state={state} />
            {may(state, "configure") && (
              <a class="button" href={`/t/${page.code}/rules`}>
                {t("Change the rules")}
              </a>
            )}
          </section>
          {may(state, "chat") && chat.isAvailable(state) && (
            <section class="panel">
              <h2>{t("Chat")}</h2>
              <ChatPanel state={state} />
            </section>
          )}
        </div>
        {seated && (
          <button type="button" class="link" onClick={leave}>
            {isShared(state)
              ? t("Leave this table, for {names}", { names: namesOf(state, state.yours, "object") })
              : t("Leave this table")}
          </button>
        )}
        <LanguageSwitch />
        {open === "claim" && <ClaimDialog state={state} />}
        {open === "television" && <TelevisionOverlay state={state} />}
      </main>
    </div>
  );
}

/** For someone who has no seat. */
function WayIn({ state }: { state: State }) {
  const { lost, own_request: asked } = useSession().presence.value ?? {};
  // A second seat would split their wins between two names.
  const hasAClaim = lost?.length || (asked && !asked.declined);
  return (
    <>
      {hasAClaim ? null : freeSeats(state).length ? (
        <TakeSeat />
      ) : (
        <p>{t("Every seat is taken. Stay to watch.")}</p>
      )}
      <ClaimPrompt state={state} />
    </>
  );
}

/** For someone who has one. */
function NextStep({ state }: { state: State }) {
  const { send } = useSession();
  const { deal } = useMatch();
  const { isHostGone } = usePresence(state);
  const players = takenSeats(state).length;
  const { you, host } = state;
  if (!isHost(state)) {
    return (
      <>
        <p role="status">
          {t("You’re in. Waiting for {name} to deal…", { name: nameOf(state, host) })}
        </p>
        {isHostGone && you !== null && (
          <Button onClick={() => send({ type: "host", seat: you })}>
            {t("Take over as host")}
          </Button>
        )}
      </>
    );
  }
  return (
    <Button class="primary" aria-disabled={players < 2} onClick={deal}>
      {players < 2
        ? t("Waiting for players…")
        : tn("Deal to {count} player", "Deal to {count} players", players)}
    </Button>
  );
}
