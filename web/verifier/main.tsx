import { showPage } from "../shared/page.tsx";
import "./editor/editor.css";
import "./results/results.css";
import "./state/notices.css";
import { App } from "./app.tsx";
import { openWork } from "./state/use-work.ts";

openWork().then((opening) => showPage("/", <App opening={opening} />));
