import { keepRanksLarge } from "../cards/faceStyle";
import { readPageJson } from "../device/pageJson";
import { reloadIfUpgraded } from "../device/upgrades";
import { keepScreenAwake } from "../device/wakeLock";
import type { TelevisionPage } from "../protocol/pages";
import { mountScreen } from "../screens/common/mountScreen";
import { TelevisionScreen } from "../screens/television/TelevisionScreen";
import { createSession } from "../session/session";
import { createTelevisionTransport } from "../transport/televisionTransport";
import "../styles/television.css";

const page = readPageJson<TelevisionPage>("page");
const session = createSession(createTelevisionTransport(page.code));
keepRanksLarge();
keepScreenAwake(() => true);
session.onFrame(
  (frame) =>
    frame.type === "pong" && reloadIfUpgraded(frame.build, () => session.status.online.value),
);
mountScreen(session, <TelevisionScreen page={page} />);
