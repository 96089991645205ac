import { effect } from "@preact/signals";
import { readPageJson } from "../device/pageJson";
import type { ReplayPage } from "../protocol/pages";
import { mountScreen } from "../screens/common/mountScreen";
import { createPlayback } from "../screens/replay/playback";
import { ReplayScreen } from "../screens/replay/ReplayScreen";
import { createReviewLoader } from "../screens/replay/review";
import { createSession } from "../session/session";
import { connectPage } from "../transport/pageSocket";
import { createReplayTransport } from "../transport/replayTransport";

const page = readPageJson<ReplayPage>("page");
const path = location.pathname.replace(/\/$/, "");
const transport = createReplayTransport(page.replay.steps);
const session = createSession(transport);
const playback = createPlayback(transport, Number(location.hash.slice(1)));
// The address keeps the place for a reload. Not at every step, since Safari limits how often.
effect(() => {
  const place = `#${playback.step.value}`;
  const timer = setTimeout(() => history.replaceState(null, "", place), 150);
  return () => clearTimeout(timer);
});
connectPage((text) => {
  session.siteNotice.value = text;
});
const reviewLoader = createReviewLoader(path);
// On the way back from trying a turn again.
if (location.search === "?notes") reviewLoader.load();
mountScreen(session, <ReplayScreen replay={{ page, path, playback, reviewLoader }} />);
