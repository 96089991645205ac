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
const stepInAddress = () => Number(location.hash.slice(1));
const playback = createPlayback(transport, stepInAddress());
const reviewLoader = createReviewLoader(path);
if (new URLSearchParams(location.search).has("notes")) reviewLoader.load();
addEventListener("hashchange", () => playback.goTo(stepInAddress()));
// The address keeps the place and the notes for a reload. Safari limits how often it may change.
effect(() => {
  const place = `${reviewLoader.review.value ? "?notes" : ""}#${playback.step.value}`;
  const timer = setTimeout(() => history.replaceState(null, "", place), 150);
  return () => clearTimeout(timer);
});
connectPage((text) => {
  session.siteNotice.value = text;
});
mountScreen(session, <ReplayScreen replay={{ page, path, playback, reviewLoader }} />);
