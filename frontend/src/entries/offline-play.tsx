import { readPageJson } from "../device/pageJson";
import { loadCatalog } from "../i18n/translate";
import { openOffline } from "../screens/offline/openOffline";

loadCatalog();
openOffline(readPageJson<{ engineUrl: string }>("page").engineUrl);
