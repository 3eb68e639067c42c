import { Button } from "../ui/controls";
import { download } from "../workspace/destinations";
import { discardDrafts, oldDrafts } from "../workspace/drafts";
import { listed } from "../workspace/wording";
import { examplesOf, jobs, openExample } from "./examples";
import { chooseFiles, chooseFolder } from "./Header";
import { MessageList } from "./MessageList";

/** tools/studio/picture.mjs makes them. */
const pictures = import.meta.glob<string>("./pictures/*.webp", { import: "default", eager: true });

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
        <h2>Drop your game here</h2>
        <p>It can be a disc image, a folder, single files or an avatar. They never leave this computer.</p>
        <div class="row">
          <Button primary icon="file" label="Choose files" onClick={chooseFiles} />
          <Button icon="open" label="Choose a folder" onClick={chooseFolder} />
        </div>
      </div>
      <h2>Or try a job on a made-up example</h2>
      <div class="cards">
        {Object.entries(jobs).map(([job, { title, purpose }]) => (
          <section class="card" aria-label={title}>
            <img src={pictures[`./pictures/${job}.webp`]} alt="" />
            <h3>{title}</h3>
            <p>{purpose}</p>
            <div>
              {examplesOf(job).map((example) => (
                <Button icon="play" label={example.games} onClick={() => openExample(example)} />
              ))}
            </div>
          </section>
        ))}
      </div>
      <Button label="Licences and sources" onClick={downloadLicences} />
    </main>
  );
}
