import { loadCatalog } from "../i18n/translate";
import { openOffline } from "../screens/offline/openOffline";

loadCatalog();
openOffline();
