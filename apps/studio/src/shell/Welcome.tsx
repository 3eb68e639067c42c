import { Button } from "../ui/controls";
import { openFiles } from "../workspace/opening";
import { views } from "../workspace/selection";
import { chooseFiles, chooseFolder } from "./Header";

export function Welcome() {
  return (
    <main class="welcome">
      <div class="drop-target">
        <h2>Drop game files or a folder here</h2>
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
            <Button icon="play" label="Try the example" onClick={async () => openFiles(await view.example())} />
          </section>
        ))}
      </div>
    </main>
  );
}
