import "../table/signs";
import { render } from "preact";
import { App } from "../table/App";

const root = document.getElementById("app");
if (root) render(<App />, root);
