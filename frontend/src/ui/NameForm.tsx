import { useId, useState } from "preact/hooks";

interface Props {
  label: string;
  action: string;
  initial?: string;
  onName: (name: string) => Promise<unknown>;
}

/** Asks for a name. It stays in the box after sending, so that a refused one can be corrected. */
export function NameForm({ label, action, initial = "", onName }: Props) {
  const id = useId();
  const [name, setName] = useState(initial);
  const [busy, setBusy] = useState(false);

  async function submit(event: Event) {
    event.preventDefault();
    setBusy(true);
    await onName(name);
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
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button type="submit" class="button primary" disabled={busy}>
        {action}
      </button>
    </form>
  );
}
