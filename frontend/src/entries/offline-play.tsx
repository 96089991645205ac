import { readPageJson } from "../device/pageJson";
import { openOffline } from "../screens/offline/openOffline";

openOffline(readPageJson<{ engineUrl: string }>("page").engineUrl);
