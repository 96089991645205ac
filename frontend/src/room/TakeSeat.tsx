import { useState } from "preact/hooks";
import { randomId } from "../table/connection";
import { giveName, page } from "../table/page";
import { connection, notice } from "../table/store";

export function TakeSeat() {
  const [name, setName] = useState(page.name);
  const [busy, setBusy] = useState(false);

  async function sit(event: Event) {
    event.preventDefault();
    setBusy(true);
    notice.value = (await giveName(name)) ?? "";
    if (!notice.value) {
      connection.reconnect();
      await connection.send({ type: "sit", nonce: randomId() });
    }
    setBusy(false);
  }

  return (
    <form class="take-seat" onSubmit={sit}>
      <label for="name">Your name</label>
      <input
        id="name"
        dir="auto"
        autocomplete="given-name"
        required
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button type="submit" class="button primary" disabled={busy}>
        Take a seat
      </button>
    </form>
  );
}
