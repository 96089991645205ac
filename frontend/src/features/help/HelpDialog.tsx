import { useState } from "preact/hooks";
import { t } from "../../i18n/translate";
import type { Help } from "../../protocol/generated";
import { handSize, isPerson } from "../../protocol/selectors";
import type { State } from "../../protocol/types";
import { useSession } from "../../session/context";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Problem } from "../../ui/Problem";

const USUAL: Help = { hints: true, fewer_cards: 0 };
const NONE: Help = { hints: false, fewer_cards: 0 };

/** The host chooses a person, and the help that they get. */
export function HelpDialog({ state, onClose }: { state: State; onClose: () => void }) {
  const { send } = useSession();
  const people = state.seats.filter(isPerson);
  // By name, since a seat can change hands while the dialog is open.
  const [name, setName] = useState((people.find((each) => each.help) ?? people.at(-1))?.name);
  const [changed, setChanged] = useState<Help | null>(null);
  const [problem, setProblem] = useState("");
  const person = people.find((each) => each.name === name);
  const help = changed ?? person?.help ?? USUAL;
  const sizes = new Set([0, 1, 2, 3].map((fewer) => handSize(state.rules, fewer)));

  async function give(chosen: Help): Promise<void> {
    if (!person) return setProblem(t("Choose a player first."));
    const answer = await send({ type: "help", seat: state.seats.indexOf(person), ...chosen });
    if (answer.type === "error") setProblem(answer.message);
    else onClose();
  }

  return (
    <Dialog title={t("Help a player")} class="help" onClose={onClose}>
      <div class="scrolls preferences">
        <fieldset class="choices people" aria-label={t("Players")}>
          {people.map((each) => (
            <label key={each.name}>
              <input
                type="radio"
                name="helped"
                checked={each === person}
                onChange={() => {
                  setName(each.name);
                  setChanged(null);
                }}
              />
              <Avatar face={each.face} />
              <bdi>{each.name}</bdi>
            </label>
          ))}
        </fieldset>
        <fieldset class="field">
          <legend>{t("Cards in each deal")}</legend>
          <div class="choices segments">
            {[...sizes].map((size, fewer) => (
              <label key={size}>
                <input
                  type="radio"
                  name="cards"
                  checked={size === handSize(state.rules, help.fewer_cards)}
                  onChange={() => setChanged({ ...help, fewer_cards: fewer })}
                />
                {size}
              </label>
            ))}
          </div>
        </fieldset>
        <div class="choices">
          <label>
            <input
              type="checkbox"
              checked={help.hints}
              onChange={() => setChanged({ ...help, hints: !help.hints })}
            />
            {t("Hints")}
          </label>
        </div>
        <p class="quiet">
          {t("They can also undo within their turn. Everyone sees it, and the game is not rated.")}
        </p>
      </div>
      <Problem text={problem} />
      <div class="actions">
        <Button
          class="primary"
          onClick={() =>
            help.hints || help.fewer_cards
              ? give(help)
              : setProblem(t("Choose hints, fewer cards or both."))
          }
        >
          {t("Help this player")}
        </Button>
        {person?.help && <Button onClick={() => give(NONE)}>{t("Stop helping")}</Button>}
      </div>
    </Dialog>
  );
}
