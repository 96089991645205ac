import {
  mdiChevronLeft,
  mdiChevronRight,
  mdiCrown,
  mdiPause,
  mdiPlay,
  mdiShareVariant,
} from "@mdi/js";
import { useRef, useState } from "preact/hooks";
import { SiteNotice } from "../company/SiteNotice";
import { Board } from "../table/Board";
import { CardLayer } from "../table/CardLayer";
import { OpenHands } from "../table/OpenHands";
import { page } from "../table/page";
import { changedPiles } from "../table/recent";
import { state as shown } from "../table/store";
import { tell } from "../table/telling";
import type { State } from "../table/types";
import { useBoxes } from "../table/useBoxes";
import { nameOf } from "../table/words";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { ShareButtons } from "../ui/ShareButtons";
import { ReviewDialog } from "./ReviewDialog";
import { eventsOf, goTo, imagined, isPlaying, lastStep, playOrPause, step, stepBy } from "./steps";

export function Replay() {
  const root = useRef<HTMLElement>(null);
  const boxes = useBoxes(root);
  const state = shown.value as State;
  const events = eventsOf(step.value);
  const told = events.filter((event) => event.type !== "end" || events.length === 1);
  return (
    <div class="live">
      <aside class="alerts" aria-label="Notices">
        <SiteNotice text={page.notice ?? ""} />
      </aside>
      <main class="table open replay" ref={root}>
        <Bar state={state} />
        <Board state={state} boxes={boxes} />
        <div class="caption">
          <p role="status">
            {imagined.value === null ? (
              told.map((event) => tell(state, event).join(" ")).join(" ")
            ) : (
              <span class="notice">
                How {nameOf(state, imagined.value)} could have left the table
              </span>
            )}
          </p>
        </div>
        {boxes.stock && (
          <CardLayer
            state={state}
            boxes={boxes}
            hand={[]}
            changed={changedPiles(events)}
            forced={[]}
          />
        )}
        <div class="dock">
          <OpenHands state={state} />
          <Controls />
        </div>
      </main>
    </div>
  );
}

function Bar({ state }: { state: State }) {
  const [sharing, setSharing] = useState(false);
  const [reviewing, setReviewing] = useState(false);
  const rounds = page.replay?.rounds ?? [];
  const url = page.invite.url + (step.value ? `#${step.value}` : "");
  return (
    <header class="bar">
      <a class="brand" href="/">
        <Icon path={mdiCrown} /> <h1>Replay</h1>
      </a>
      {rounds.length > 1 && (
        <select
          aria-label="Round"
          value={rounds[state.round - 1]}
          onChange={(event) => location.replace(event.currentTarget.value)}
        >
          {rounds.map((link, index) => (
            <option key={link} value={link}>
              Round {index + 1}
            </option>
          ))}
        </select>
      )}
      {page.code && (
        <a class="subtitle" href={`/t/${page.code}?stay`}>
          Table
        </a>
      )}
      {reviewing && <ReviewDialog state={state} onClose={() => setReviewing(false)} />}
      <span class="tools">
        <button type="button" class="button" onClick={() => setReviewing(true)}>
          Review
        </button>
        <button type="button" class="menu" aria-label="Share" onClick={() => setSharing(true)}>
          <Icon path={mdiShareVariant} />
        </button>
      </span>
      {sharing && (
        <Dialog title="Share this replay" onClose={() => setSharing(false)}>
          <input readOnly value={url} aria-label="Link to this replay" />
          <div class="actions">
            <ShareButtons url={url} />
          </div>
          <p class="quiet">
            It opens at this play, and lets anyone see every finished round of this match, with all
            hands face up. It does not lead to your table.
          </p>
        </Dialog>
      )}
    </header>
  );
}

function Controls() {
  return (
    <div class="controls">
      <button
        type="button"
        class="button"
        aria-label="Step back"
        aria-disabled={step.value === 0}
        onClick={() => stepBy(-1)}
      >
        <Icon path={mdiChevronLeft} />
      </button>
      <button
        type="button"
        class="button primary"
        aria-label={isPlaying.value ? "Pause" : "Play"}
        onClick={playOrPause}
      >
        <Icon path={isPlaying.value ? mdiPause : mdiPlay} />
      </button>
      <button
        type="button"
        class="button"
        aria-label="Step forward"
        aria-disabled={step.value === lastStep}
        onClick={() => stepBy(1)}
      >
        <Icon path={mdiChevronRight} />
      </button>
      <input
        type="range"
        aria-label="Position in the round"
        max={lastStep}
        value={step.value}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
