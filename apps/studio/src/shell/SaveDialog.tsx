import { Button } from "../ui/controls";
import { useModal } from "../ui/hooks";
import { canChooseFolder, chooseFolderToWrite } from "../workspace/destinations";
import { editsTo } from "../workspace/history";
import { busy } from "../workspace/queue";
import { isSaveOpen, lastFolder, modToSave, needsZip, save, toSave } from "../workspace/saving";
import { stored, unsaved } from "../workspace/state";
import { counted, listed } from "../workspace/wording";
import { DiscButtons } from "./DiscButtons";

/** As in "Move a cue (10 times) and Change fov". */
function tally(labels: readonly string[]): string {
  const distinct = [...new Set(labels)].map((label) => {
    const times = labels.filter((other) => other === label).length;
    return times > 1 ? `${label} (${times} times)` : label;
  });
  return listed(distinct, 8);
}

function summaryOf(path: string): string {
  if (!unsaved.value.includes(path)) return "Nothing has changed.";
  return `${stored.value.has(path) ? "" : "New. "}${tally(editsTo(path))}`;
}

function Changes() {
  const mod = modToSave.value;
  const modEdits = new Set(unsaved.value.filter((path) => mod && path.startsWith(mod.folder)).flatMap(editsTo));
  return (
    <>
      <ul class="changes scroll" aria-label="What changed">
        {mod && (
          <li>
            <b>{mod.name}</b>
            <small>{`The whole mod, with ${counted(mod.paths.length, "file")}. ${tally([...modEdits])}`}</small>
          </li>
        )}
        {toSave.value.map((path) => (
          <li key={path}>
            <b>{path}</b>
            <small>{summaryOf(path)}</small>
          </li>
        ))}
      </ul>
      {mod && <mod.Advice />}
      <p class="hint">{busy.value ? "Your last edits are still being made. They will be saved too." : "\u00a0"}</p>
    </>
  );
}

const close = (): void => void (isSaveOpen.value = false);

function saveTo(folder?: FileSystemDirectoryHandle): Promise<void> {
  close();
  return save(folder);
}

async function saveToChosenFolder(): Promise<void> {
  const folder = await chooseFolderToWrite();
  if (folder) await saveTo(folder);
}

function OpenDialog() {
  const dialog = useModal(".primary");
  const folder = lastFolder.value;
  return (
    <dialog ref={dialog} aria-label="Save" onCancel={close}>
      <h2>Save these files</h2>
      <Changes />
      {canChooseFolder && <p class="hint">In a folder, each file that is replaced is kept as a .bak file.</p>}
      <div class="row">
        <Button label="Cancel" onClick={close} />
        <span class="spacer" />
        {canChooseFolder && <Button icon="open" label="Save into a folder…" onClick={saveToChosenFolder} />}
        <Button
          primary={!folder}
          icon="save"
          label={needsZip.value ? "Download a zip" : "Download"}
          onClick={() => saveTo()}
        />
        {folder && <Button primary label={`Save into ${folder.name}`} onClick={() => saveTo(folder)} />}
      </div>
      <DiscButtons onChosen={close} />
    </dialog>
  );
}

/** Shows what changed, and asks where it should go. */
export const SaveDialog = () => (isSaveOpen.value ? <OpenDialog /> : null);
