/** What a first game against the computer does not need. Use it through `loadPeopleParts.tsx`. */

export { ChatOverlay } from "../../features/chat/ChatOverlay";
export { ChatPanel } from "../../features/chat/ChatPanel";
export { ClaimDialog } from "../../features/seats/ClaimDialog";
export { PlayersDialog } from "../../features/seats/PlayersDialog";
export { SeatRequest } from "../../features/seats/SeatRequest";
export { RecapDialog } from "./RecapDialog";
export { LeaveDialog, StandInDialog } from "./SeatDialogs";
