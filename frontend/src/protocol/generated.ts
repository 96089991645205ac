// Made by scripts/protocol-types. Do not edit.

export interface Protocol {
  frame:
    | StateFrame
    | HintFrame
    | VerdictFrame
    | PongFrame
    | ErrorFrame
    | CompanyFrame
    | ChatFrame
    | NoticeFrame
    | PartsFrame;
  command:
    | PlayCommand
    | MoveCommand
    | EndCommand
    | UndoCommand
    | HintCommand
    | SitCommand
    | StirCommand
    | ShareCommand
    | AssignCommand
    | HelpCommand
    | SwapCommand
    | HostCommand
    | StandInCommand
    | AdmitCommand
    | ReclaimCommand
    | LeaveCommand
    | ConfigureCommand
    | ListCommand
    | PaceCommand
    | StartCommand
    | NextCommand
    | StopCommand
    | RematchCommand
    | ChatCommand
    | NudgeCommand
    | AskCommand
    | WithdrawCommand
    | DeclineCommand
    | DisclaimCommand
    | PingCommand
    | SubscribeCommand;
}
export interface StateFrame {
  type: "state";
  version: number;
  reply_to: string | null;
  phase: "finished" | "playing" | "scored" | "waiting";
  round: number;
  you: number | null;
  yours: number[];
  turn: number | null;
  host: number | null;
  kind: "club" | "daily" | "listed" | "own" | "quick" | "retry" | "tournament";
  may: string[];
  rated: boolean;
  if_ended_now: ("loss" | "win") | null;
  run_by: "host" | "lobby" | "tournament";
  strangers: boolean;
  listed: boolean;
  seats: SeatFrame[];
  most_players: number;
  hand: string[];
  open_hands: string[][] | null;
  stock: number;
  piles: {
    [k: string]: string[];
  };
  pot: number | null;
  collected: {
    [k: string]: number;
  };
  legal: (Play | Move | End)[];
  cannot_end: string | null;
  last_card_wins: boolean;
  can_undo: boolean;
  result: RoundResult | null;
  results: RoundResult[];
  shown_hands: string[][] | null;
  workings: string[];
  leaders: number[];
  winners: number[] | null;
  outcomes: OutcomeFrame[];
  your_outcome: OwnOutcomeFrame | null;
  ended_early: ("abandoned" | "closed" | "stopped") | null;
  games: number;
  past_winners: TallyLine[];
  assisted: boolean;
  next_table: string | null;
  rules: Rules;
  rules_name: string;
  is_preset: boolean;
  house_rules: string[];
  scoring: ScoringFrame;
  pace: "fast" | "instant" | "normal" | "relaxed";
  undo: "free" | "off" | "turn";
  hints: boolean;
  clock: number | null;
  days: (1 | 2 | 3 | 7) | null;
  deadline: string | null;
  timed_out: boolean;
  waiting_for: number[];
  fairness: Fairness;
  events: (RoundBegan | CardPlayed | PileMoved | CardsDrawn | KingDrawn | TurnEnded | RoundEnded | Undone)[];
  history?: (RoundBegan | CardPlayed | PileMoved | CardsDrawn | KingDrawn | TurnEnded | RoundEnded)[];
}
export interface SeatFrame {
  name: string | null;
  face: string | null;
  kind: "human" | ("clever" | "easy" | "expert" | "sharp" | "smart" | "wily");
  cards: number;
  score: number;
  standing: number;
  out: boolean;
  ready: boolean;
  stand_in: boolean;
  stand_in_by: number | null;
  stand_in_turns: number;
  promised: boolean;
  missed_turns: number;
  missed_last_game: boolean;
  guest: boolean;
  bot: boolean;
  player: number | null;
  can_be_asked_for: boolean;
  had_turn: boolean;
  excused: boolean;
  left: boolean;
  won: boolean;
  wins: number;
  help: Help | null;
}
export interface Help {
  hints: boolean;
  fewer_cards: number;
}
export interface Play {
  type: "play";
  card: string;
  to: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
  as?: string | null;
}
export interface Move {
  type: "move";
  from: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
  to: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
}
export interface End {
  type: "end";
}
export interface RoundResult {
  winners: number[];
  blocked: boolean;
  points: number[];
}
export interface OutcomeFrame {
  seat: number;
  ending: "excused" | "left" | "played";
  place: number | null;
  won: boolean;
}
export interface OwnOutcomeFrame {
  ending: "excused" | "left" | "played";
  counts: boolean;
}
export interface TallyLine {
  name: string;
  wins: number;
}
export interface Rules {
  hand_size: number;
  jokers: boolean;
  dealt_kings: "corner" | "stay";
  first: "host" | "random";
  draw: "end" | "start";
  draw_count: 1 | 2;
  draw_until_play: boolean;
  drawn_kings: "corner" | "hand";
  must_play: "cards" | "kings" | "none";
  must_fill: boolean;
  sides: "color" | "suit";
  corners: "color" | "suit";
  play_on: boolean;
  block: "passes" | "stuck";
  scoring: "card_values" | "chips" | "corners" | "elimination" | "penalty" | "pot" | "single";
  target: number;
  rounds: number;
  values: number[] | null;
}
export interface ScoringFrame {
  title: string;
  unit: string;
  goal: string;
  one_round: boolean;
}
export interface Fairness {
  commitment: string;
  nonces: string[];
  secret: string | null;
}
export interface RoundBegan {
  type: "deal";
  first: number;
}
export interface CardPlayed {
  type: "play";
  seat: number;
  card: string;
  to: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
}
export interface PileMoved {
  type: "move";
  seat: number;
  cards: string[];
  from: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
  to: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
}
export interface CardsDrawn {
  type: "draw";
  seat: number;
  count: number;
  cards: string[];
  forced: boolean;
}
export interface KingDrawn {
  type: "king";
  seat: number;
  card: string;
  to: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
}
export interface TurnEnded {
  type: "end";
  seat: number;
  passed: boolean;
}
export interface RoundEnded {
  type: "round_over";
  went_out: number | null;
}
export interface Undone {
  type: "undo";
  seat: number;
}
export interface HintFrame {
  type: "hint";
  reply_to: string;
  action: Play | Move | End;
  message: string;
}
export interface VerdictFrame {
  type: "verdict";
  reply_to: null;
  grade: "best" | "better" | "same" | "worse";
  message: string;
  better: string[];
  plays: (Play | Move)[];
}
export interface PongFrame {
  type: "pong";
  reply_to: string;
  now: string;
  build?: string;
}
export interface ErrorFrame {
  type: "error";
  reply_to: string | null;
  code:
    | "forbidden"
    | "illegal"
    | "internal"
    | "malformed"
    | "not_found"
    | "not_your_turn"
    | "rate_limited"
    | "stale"
    | "table_full"
    | "unavailable";
  message: string;
}
export interface CompanyFrame {
  type: "company";
  reply_to: null;
  present: number[];
  overdue: number[];
  reachable: number[];
  just_nudged: number[];
  shared_devices: number[][];
  inspected: boolean;
  requests: RequestFrame[];
  own_request: OwnRequestFrame | null;
  promised: number[];
  lost: number[];
  left_behind: number[];
  call: CallFrame | null;
  may_set_call: boolean;
}
export interface RequestFrame {
  id: number;
  name: string;
  seat: number;
  seats: number[];
  admit_from: string;
}
export interface OwnRequestFrame {
  seat: number;
  declined: boolean;
  lapsed: boolean;
  can_be_vouched_for: boolean;
}
export interface CallFrame {
  url: string;
  host: string;
}
export interface ChatFrame {
  type: "chat";
  reply_to: null;
  lines: LineFrame[];
  earlier: boolean;
}
export interface LineFrame {
  id: number;
  author: number;
  seat: number | null;
  name: string;
  text: string;
  nudged: number | null;
}
export interface NoticeFrame {
  type: "notice";
  reply_to: null;
  text: string;
}
export interface PartsFrame {
  type: "parts";
  reply_to: null;
  html: string | null;
}
export interface PlayCommand {
  type: "play";
  card: string;
  to: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
  as?: string | null;
  id: string;
  version?: number | null;
  after?: string | null;
}
export interface MoveCommand {
  type: "move";
  from: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
  to: "E" | "N" | "NE" | "NW" | "S" | "SE" | "SW" | "W";
  id: string;
  version?: number | null;
  after?: string | null;
}
export interface EndCommand {
  type: "end";
  id: string;
  version?: number | null;
  after?: string | null;
}
export interface UndoCommand {
  type: "undo";
  id: string;
  version?: number | null;
  after?: string | null;
}
export interface HintCommand {
  type: "hint";
  id: string;
}
export interface SitCommand {
  type: "sit";
  nonce?: string;
  name?: string | null;
  face?: string | null;
  id: string;
}
export interface StirCommand {
  type: "stir";
  nonce: string;
  id: string;
}
export interface ShareCommand {
  type: "share";
  name: string;
  face?: string | null;
  id: string;
}
export interface AssignCommand {
  type: "assign";
  seat: number;
  kind: "human" | ("clever" | "easy" | "expert" | "sharp" | "smart" | "wily");
  id: string;
}
export interface HelpCommand {
  type: "help";
  seat: number;
  hints?: boolean;
  fewer_cards?: number;
  id: string;
}
export interface SwapCommand {
  type: "swap";
  seat: number;
  other: number;
  id: string;
}
export interface HostCommand {
  type: "host";
  seat: number;
  id: string;
}
export interface StandInCommand {
  type: "stand_in";
  seat: number;
  id: string;
}
export interface AdmitCommand {
  type: "admit";
  request: number;
  id: string;
}
export interface ReclaimCommand {
  type: "reclaim";
  id: string;
}
export interface LeaveCommand {
  type: "leave";
  id: string;
}
export interface ConfigureCommand {
  type: "configure";
  rules?: {
    [k: string]: unknown;
  };
  pace?: "fast" | "instant" | "normal" | "relaxed";
  undo?: "free" | "off" | "turn";
  hints?: boolean | null;
  clock?: number | null;
  days?: (1 | 2 | 3 | 7) | null;
  id: string;
}
export interface ListCommand {
  type: "list";
  listed?: boolean;
  id: string;
}
export interface PaceCommand {
  type: "pace";
  pace: "fast" | "instant" | "normal" | "relaxed";
  id: string;
}
export interface StartCommand {
  type: "start";
  nonce?: string;
  id: string;
}
export interface NextCommand {
  type: "next";
  id: string;
}
export interface StopCommand {
  type: "stop";
  id: string;
}
export interface RematchCommand {
  type: "rematch";
  id: string;
}
export interface ChatCommand {
  type: "chat";
  text: string;
  id: string;
}
export interface NudgeCommand {
  type: "nudge";
  seat: number;
  id: string;
}
export interface AskCommand {
  type: "ask";
  seat: number;
  name?: string | null;
  id: string;
}
export interface WithdrawCommand {
  type: "withdraw";
  id: string;
}
export interface DeclineCommand {
  type: "decline";
  request: number;
  id: string;
}
export interface DisclaimCommand {
  type: "disclaim";
  id: string;
}
export interface PingCommand {
  type: "ping";
  id: string;
}
export interface SubscribeCommand {
  type: "subscribe";
  /**
   * @maxItems 8
   */
  feeds: string[];
  table?: string;
  language?: string;
  id: string;
}
