import "./styles/base.css";
import "./styles/shell.css";
import "./styles/sidebar.css";
import "./styles/editor.css";
import "./styles/timeline.css";

import { render } from "preact";
import type { View } from "./engines/view";
import { App } from "./shell/App";
import { listenToPage } from "./shell/page-events";
import { keepFindingsFresh } from "./workspace/findings";
import { attempt } from "./workspace/messages";
import { openFiles } from "./workspace/opening";
import { embeddedFiles } from "./workspace/picking";
import { startRecovery } from "./workspace/recovery";
import { views } from "./workspace/selection";

// An engine joins the studio by having a folder.
views.value = Object.values(import.meta.glob<View>("./engines/*/index.ts", { eager: true, import: "view" }));

listenToPage();
keepFindingsFresh();
startRecovery();
render(<App />, document.body.appendChild(document.createElement("div")));
attempt(openFiles(embeddedFiles()));
