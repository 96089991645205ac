import { useId, useState } from "preact/hooks";
import { FacePicker } from "./FacePicker";

interface Props {
  label: string;
  action: string;
  initial?: string;
  /** Those on offer, each with its name, and the one that is chosen at first. */
  faces: { offered: [string, string][]; initial: string };
  onName: (name: string, face: string) => Promise<unknown>;
}

/** Asks for a name and a face. The name stays in the box after sending, in case it is refused. */
export function NameForm({ label, action, initial = "", faces, onName }: Props) {
  const id = useId();
  const [name, setName] = useState(initial);
  const [picked, setPicked] = useState(faces.initial);
  // Someone else may take it while this form is open.
  const face = faces.offered.some(([each]) => each === picked) ? picked : faces.initial;
  const [busy, setBusy] = useState(false);

  async function submit(event: Event) {
    event.preventDefault();
    setBusy(true);
    await onName(name, face);
    setBusy(false);
  }

  return (
    <form class="name-form" onSubmit={submit}>
      <label for={id}>{label}</label>
      <input
        id={id}
        dir="auto"
        autocomplete="given-name"
        required
        defaultValue={initial}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <FacePicker faces={faces.offered} chosen={face} onChoose={setPicked} />
      <button type="submit" class="button primary" disabled={busy}>
        {action}
      </button>
    </form>
  );
}
