import { useErrorBoundary } from "preact/hooks";
import { Button } from "../ui/controls";
import { dismiss, messageOf, notices } from "../workspace/notices";
import { selected } from "../workspace/selection";
import { infos } from "../workspace/state";
import { FileList } from "./FileList";
import { FindingList } from "./FindingList";
import { Header } from "./Header";
import { dragging } from "./page-events";
import { Welcome } from "./Welcome";

function Notices() {
  return (
    <div class="notices">
      {notices.value.map((notice) => (
        <div class={`notice ${notice.kind}`} role={notice.kind === "error" ? "alert" : "status"}>
          <p>{notice.text}</p>
          <Button compact icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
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
  if (!item) {
    return (
      <main class="welcome">
        <p>These files hold nothing that performs. Their findings are on the left.</p>
      </main>
    );
  }
  return <item.view.Editor key={item.view.engine} item={item} />;
}

export function App() {
  return (
    <>
      <Header />
      {infos.value.length === 0 ? (
        <Welcome />
      ) : (
        <div class="workspace">
          <div class="sidebar">
            <FileList />
            <FindingList />
          </div>
          <SelectedEditor />
        </div>
      )}
      <Notices />
      {dragging.value && <div class="drop-overlay">Drop to open</div>}
    </>
  );
}
