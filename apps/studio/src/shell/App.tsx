import { computed } from "@preact/signals";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { Booth } from "../booth/Booth";
import { Button } from "../ui/controls";
import { checking } from "../workspace/findings";
import { messageOf } from "../workspace/messages";
import { busy } from "../workspace/queue";
import { selected } from "../workspace/selection";
import { gameFiles, unread } from "../workspace/state";
import { FileList } from "./FileList";
import { FindingList } from "./FindingList";
import { Header } from "./Header";
import { MessageList } from "./MessageList";
import { dragging } from "./page-events";
import { SaveDialog } from "./SaveDialog";
import { StepBar } from "./StepBar";
import { Welcome } from "./Welcome";

function NothingSelected() {
  return (
    <main class="welcome">
      {unread.value.length > 0 ? (
        <p>Pick a level or a scene on the left. Each is read only when you pick it.</p>
      ) : (
        <p>These files hold nothing that performs. Their findings are on the left.</p>
      )}
    </main>
  );
}

/** If an editor fails, the rest of the page lives on, so that the work can still be saved. */
function SelectedEditor() {
  const [failure, retry] = useErrorBoundary() as [unknown, () => void];
  const item = selected.value;
  if (failure) {
    return (
      <main class="welcome">
        <p role="alert">This can't be shown: {messageOf(failure)}. Your files are unchanged.</p>
        <Button label="Try again" onClick={retry} />
      </main>
    );
  }
  return item ? <item.view.Editor key={item.view.engine} item={item} /> : <NothingSelected />;
}

function Workspace() {
  if (gameFiles.value.length === 0) return <Welcome />;
  return (
    <div class="workspace">
      <div class="sidebar">
        <FileList />
        <MessageList />
        <FindingList />
      </div>
      <SelectedEditor />
    </div>
  );
}

const DropOverlay = () => (dragging.value ? <div class="drop-overlay">Drop to open</div> : null);

const isBusy = computed(() => busy.value || checking.value);

export function App() {
  const page = useRef<HTMLDivElement>(null);
  // This is set at once, and not at the next redraw, so that it is never behind.
  useLayoutEffect(() => isBusy.subscribe((value) => page.current?.setAttribute("aria-busy", String(value))), []);
  return (
    <div id="studio" ref={page}>
      <div>
        <Header />
        <StepBar />
      </div>
      <Workspace />
      <SaveDialog />
      <Booth />
      <DropOverlay />
    </div>
  );
}
