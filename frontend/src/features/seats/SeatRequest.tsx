import { useState } from "preact/hooks";
import { joinSentences } from "../../i18n/lists";
import { t } from "../../i18n/translate";
import { withElements } from "../../i18n/withElements";
import type { RequestFrame } from "../../protocol/generated";
import { isPerson, isYou } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { useSecondsSince } from "../../session/useSecondsSince";
import { nameOf, namesOf } from "../../text/players";
import { Button } from "../../ui/Button";

/** Someone asks for a seat, and the viewer may let them in. */
export function SeatRequest({ state, request }: { state: State; request: RequestFrame }) {
  const { send } = useSession();
  const wait = Math.ceil(-useSecondsSince(Date.parse(request.admit_from)));
  const [refusal, setRefusal] = useState("");
  async function answer(type: "admit" | "decline"): Promise<void> {
    const reply = await send({ type, request: request.id });
    setRefusal(reply.type === "error" ? reply.message : "");
  }
  const seat = state.seats[request.seat];
  const name = nameOf(state, request.seat);
  return (
    <div class="alert request">
      <p>
        {!seat || !isPerson(seat)
          ? withElements(t("{asker} asks to take over from {name}."), {
              asker: <bdi>{request.name}</bdi>,
              name,
            })
          : isYou(state, request.seat)
            ? t("Another browser asks for your seat. Is that you?")
            : state.yours.includes(request.seat)
              ? t("Another browser asks for {name}’s seat and cards. Is that {name}?", { name })
              : joinSentences(
                  t("Someone says they are {name}, on another browser.", { name }),
                  request.seats.length > 1 &&
                    t("The seats of {names} would move together.", {
                      names: namesOf(state, request.seats, "object"),
                    }),
                  state.phase === "playing" &&
                    !state.days &&
                    t("Smart would finish this round for them."),
                )}
      </p>
      <div class="answers">
        <Button disabled={wait > 0} onClick={() => answer("admit")}>
          {wait > 0 ? t("Let them in ({seconds})", { seconds: wait }) : t("Let them in")}
        </Button>
        <Button onClick={() => answer("decline")}>{t("No")}</Button>
      </div>
      {refusal && <p role="alert">{refusal}</p>}
    </div>
  );
}
