import { type ComponentChildren, render } from "preact";
import { trackFocus } from "../../board/keyboard";
import { startGameAlerts } from "../../features/notices/gameAlerts";
import { loadReadAloud } from "../../features/read-aloud/loadReadAloud";
import { SessionContext } from "../../session/context";
import type { Session } from "../../session/session";
import { preparePage } from "../../ui/preparePage";

/**
 * Renders a screen into the page, with its session in context and this device's settings loaded.
 */
export function mountScreen(session: Session, screen: ComponentChildren): void {
  preparePage();
  trackFocus();
  startGameAlerts();
  loadReadAloud(session);
  render(
    <SessionContext.Provider value={session}>{screen}</SessionContext.Provider>,
    document.getElementById("app") as HTMLElement,
  );
}
