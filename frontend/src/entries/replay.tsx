import { render } from "preact";
import { Replay } from "../replay/Replay";

const root = document.getElementById("app");
if (root) render(<Replay />, root);
