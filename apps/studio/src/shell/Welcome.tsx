import { Button } from "../ui/controls";
import { download } from "../workspace/destinations";
import { discardDrafts, oldDrafts } from "../workspace/drafts";
import { openFiles } from "../workspace/opening";
import { views } from "../workspace/selection";
import { listed } from "../workspace/wording";
import { chooseFiles, chooseFolder } from "./Header";
import { MessageList } from "./MessageList";

/** The drafts that are offered only once their files are open again. */
function WaitingDrafts() {
  const waiting = oldDrafts.value.filter(({ bases, isDownloaded }) => bases.length > 0 && !isDownloaded);
  const names = listed([...new Set(waiting.map(({ path }) => path))]);
  if (waiting.length === 0) return null;
  return (
    <div class="row">
      <p>The studio kept your earlier work on {names}. Open the same files again to get it back.</p>
      <Button
        label="Delete it"
        onClick={() => confirm(`Delete your work on ${names} for ever?`) && discardDrafts(waiting)}
      />
    </div>
  );
}

const downloadLicences = () =>
  download("troupe-licences.txt", new Blob([document.getElementById("licences")?.textContent ?? ""]));

export function Welcome() {
  return (
    <main class="welcome">
      <MessageList />
      <WaitingDrafts />
      <div class="drop-target">
        <h2>Drop game files, a folder or a disc image here</h2>
        <p>See, hear and edit them as the game would play them. They never leave this computer.</p>
        <div class="row">
          <Button primary icon="file" label="Choose files" onClick={chooseFiles} />
          <Button icon="open" label="Choose a folder" onClick={chooseFolder} />
        </div>
      </div>
      <div class="cards">
        {views.value.map((view) => (
          <section class="card" aria-label={view.title}>
            <h3>{view.title}</h3>
            <small>{view.games}</small>
            <p>{view.purpose}</p>
            <Button icon="play" label="Try the example" onClick={() => openFiles(view.example())} />
          </section>
        ))}
      </div>
      <Button label="Licences and sources" onClick={downloadLicences} />
    </main>
  );
}
