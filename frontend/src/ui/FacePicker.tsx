import { useId } from "preact/hooks";
import { t } from "../i18n/translate";
import { Avatar } from "./Avatar";

interface Props {
  /** Each face with its name. */
  faces: [string, string][];
  chosen: string;
  onChoose: (face: string) => void;
}

export function FacePicker({ faces, chosen, onChoose }: Props) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{t("Pick a face")}</legend>
      <div class="faces">
        {faces.map(([face, title]) => (
          <label key={face}>
            <input
              type="radio"
              name={group}
              aria-label={title}
              checked={face === chosen}
              onChange={() => onChoose(face)}
            />
            <Avatar face={face} />
          </label>
        ))}
      </div>
    </fieldset>
  );
}
