import { render } from "preact";
import { DownloadPanel } from "../features/offline/DownloadPanel";

render(<DownloadPanel />, document.getElementById("download") as HTMLElement);
