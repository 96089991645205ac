/** The choice of deck, felt and card back, each shown as it would look. */

import type { ComponentChildren } from "preact";
import { CardFace } from "../../cards/CardFace";
import { changeSettings, type Settings, settings } from "../../device/settings";
import { t, tp } from "../../i18n/translate";

const SAMPLE = ["QH", "8S"];

export function Appearance() {
  return (
    <>
      <Choice
        name="deck"
        title={t("Cards")}
        labels={{ classic: tp("deck", "Classic"), large: t("Large print") }}
        sample={(deck) =>
          SAMPLE.map((card) => (
            <CardFace key={card} card={card} style={deck === "large" ? "largePrint" : "small"} />
          ))
        }
      />
      <Choice
        name="felt"
        title={t("Table color")}
        labels={{ green: t("Green"), blue: t("Blue"), plum: t("Plum"), slate: t("Slate") }}
        sample={(felt) => <span class="swatch" data-felt={felt} />}
      />
      <Choice
        name="back"
        title={t("Card backs")}
        labels={{ red: t("Red"), blue: t("Blue"), purple: t("Purple"), black: t("Black") }}
        sample={(back) => <span class="back" data-back={back} />}
      />
    </>
  );
}

type Choosable = "deck" | "felt" | "back";

interface Props<Name extends Choosable> {
  name: Name;
  title: string;
  labels: Record<Settings[Name], string>;
  sample: (value: string) => ComponentChildren;
}

function Choice<Name extends Choosable>({ name, title, labels, sample }: Props<Name>) {
  return (
    <fieldset class="field">
      <legend>{title}</legend>
      <div class="choices segments samples">
        {Object.entries<string>(labels).map(([value, label]) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              checked={settings.value[name] === value}
              onChange={() => changeSettings({ [name]: value })}
            />
            <span class="sample">{sample(value)}</span>
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
