import { activity, cancel } from "../library/client";
import { Button } from "../ui/controls";
import { dark } from "../ui/theme";
import { redo, redoLabel, undo, undoLabel } from "../workspace/history";
import { attempt } from "../workspace/messages";
import { openFiles } from "../workspace/opening";
import { pickFiles } from "../workspace/picking";
import { busy } from "../workspace/queue";
import { recording, stopRecording } from "../workspace/recording";
import { beginSave } from "../workspace/saving";
import { gameFiles, unsaved } from "../workspace/state";
import { examplesOf, jobs, openExample } from "./examples";

export const chooseFiles = async (): Promise<void> => openFiles(await pickFiles());
export const chooseFolder = async (): Promise<void> => openFiles(await pickFiles({ folder: true }));

/** The style sheet shows it only once work has lasted a moment. */
function Activity() {
  const now = activity.value;
  if (!now) return null;
  return (
    <span class="activity">
      {now.task}
      <progress aria-label={now.task} {...(now.total > 1 && { value: now.done, max: now.total })} />
      <Button compact icon="close" label="Stop this work" onClick={() => cancel()} />
    </span>
  );
}

function ExampleMenu() {
  const examples = Object.keys(jobs).flatMap(examplesOf);
  const open = (menu: HTMLSelectElement): void => {
    const example = examples[menu.selectedIndex - 1];
    menu.selectedIndex = 0;
    menu.blur();
    if (example) attempt(openExample(example));
  };
  return (
    <select aria-label="Open an example" onChange={(event) => open(event.currentTarget)}>
      <option>Examples</option>
      {examples.map(({ job, games }) => (
        <option>{`${jobs[job].title}: ${games}`}</option>
      ))}
    </select>
  );
}

export function Header() {
  const changes = unsaved.value.length;
  const history = (name: string, keys: string, what: string | undefined) => ({
    compact: true,
    label: name,
    hint: what ? `${name}: ${what} (${keys})` : name,
    // An edit that is still on its way can be undone too.
    disabled: what === undefined && !busy.value,
  });
  return (
    <header class="toolbar header">
      <h1>
        troupe <span>studio</span>
      </h1>
      <Button icon="file" label="Open files" hint="Open files (Ctrl+O)" onClick={chooseFiles} />
      <Button icon="open" label="Open a folder" onClick={chooseFolder} />
      <ExampleMenu />
      <span class="spacer" />
      <Activity />
      {recording.value && (
        <Button
          primary
          icon="microphone"
          label="Stop recording"
          hint={`Stop, and use the take for ${recording.value.target.name}`}
          onClick={stopRecording}
        />
      )}
      {changes > 0 && <span class="unsaved">{changes === 1 ? "Unsaved changes" : `${changes} unsaved files`}</span>}
      <Button icon="undo" {...history("Undo", "Ctrl+Z", undoLabel.value)} onClick={undo} />
      <Button icon="redo" {...history("Redo", "Ctrl+Y", redoLabel.value)} onClick={redo} />
      <Button compact icon="theme" label="Dark theme" pressed={dark.value} onClick={() => (dark.value = !dark.value)} />
      <Button
        icon="save"
        label="Save"
        hint="See what changed, and save it (Ctrl+S)"
        primary={changes > 0}
        disabled={gameFiles.value.length === 0}
        onClick={beginSave}
      />
    </header>
  );
}
