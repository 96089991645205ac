import { mdiCrown, mdiMenu } from "@mdi/js";
import { ChatButton } from "../company/Chat";
import { Icon } from "../ui/Icon";
import { isPractice } from "./page";
import { openOverlay } from "./store";
import type { State } from "./types";

export function Bar({ state }: { state: State }) {
  const { scoring } = state;
  return (
    <header class="bar">
      <a class="brand" href="/">
        <Icon path={mdiCrown} /> <h1>Kings Corner</h1>
      </a>
      {!isPractice && (
        <button type="button" class="subtitle" onClick={() => openOverlay("menu")}>
          {state.rules.scoring !== "single" &&
            `${scoring.one_round ? scoring.title : `Round ${state.round}`} · `}
          {state.rules_name}
        </button>
      )}
      <span class="tools">
        <ChatButton state={state} />
        <button type="button" class="menu" aria-label="Menu" onClick={() => openOverlay("menu")}>
          <Icon path={mdiMenu} />
        </button>
      </span>
    </header>
  );
}
