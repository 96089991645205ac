import { render } from "preact";
import { DownloadPanel } from "../features/offline/DownloadPanel";
import { loadCatalog } from "../i18n/translate";

loadCatalog();
render(<DownloadPanel />, document.getElementById("download") as HTMLElement);
