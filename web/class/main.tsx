import { showPage } from "../shared/page.tsx";
import { App } from "./app.tsx";
import "./class.css";
import { ClassSession } from "./session.ts";

const session = new ClassSession();
session.restore().then(() => showPage("/class", <App session={session} />));
