import { useRef, useState } from "preact/hooks";
import { time } from "../../playback/transport";
import { Button, Field, Section } from "../../ui/controls";
import { Choice, NumberField } from "../../ui/fields";
import { tickOn, type Cutscene } from "./cutscene";
import { addMessage } from "./dialogue";
import { addActor, addCut, addProp, creatures, setLength } from "./directing";
import type { Picked } from "./editing";
import { lengthOf, objectNamed } from "./steps";
import type { Screen } from "./useScreen";

function MessageForm({ scene, close }: { scene: Cutscene; close: () => void }) {
  const words = useRef<HTMLTextAreaElement>(null);
  function add(): unknown {
    const typed = words.current?.value.trim() ?? "";
    if (typed === "") return words.current?.focus();
    close();
    const number = /^#(\d+)$/.exec(typed)?.[1];
    return addMessage(scene, tickOn(scene, time.peek()), number === undefined ? typed : Number(number));
  }
  return (
    <>
      <Field label="Words">
        <textarea ref={words} rows={3} />
      </Field>
      <p class="hint">Lines don't wrap by themselves. For a message of the game's, type its number, such as #839.</p>
      <div class="row">
        <Button primary label="Show it here" onClick={add} />
        <Button label="Cancel" onClick={close} />
      </div>
    </>
  );
}

interface Props {
  scene: Cutscene;
  screen: Screen;
  pick: (picked: Picked) => void;
}

/** New actors, cuts and messages. Actors and messages follow Pikmin 2's rules, so only its scenes get them. */
export function AddingSection({ scene, screen, pick }: Props) {
  const [isWriting, setWriting] = useState(false);
  const isPikmin = scene.game === "pikmin2";
  const { files = [] } = scene.document as { files?: { name: string }[] };
  const choices = [
    ["", "Add one…"] as const,
    ...creatures.filter(([name]) => !objectNamed(scene, name)),
    ...files.filter(({ name }) => name.endsWith(".bmd")).map(({ name }) => [name, name] as const),
  ];
  function add(name: string): unknown {
    if (!name.startsWith("*")) return name && addProp(scene, name, screen.middle());
    pick({ object: name });
    return addActor(scene, name, screen.middle());
  }
  return (
    <Section title="Add">
      {isPikmin && <Choice label="Actor" value="" choices={choices} onChange={add} />}
      <div class="row">
        <Button
          icon="plus"
          label="Cut"
          hint="Start a new shot on this tick, from the view that you see"
          onClick={() => addCut(scene, tickOn(scene, time.peek()), screen.takeShot())}
        />
        {isPikmin && <Button icon="plus" label="Message" pressed={isWriting} onClick={() => setWriting(!isWriting)} />}
      </div>
      {isWriting && <MessageForm scene={scene} close={() => setWriting(false)} />}
      <NumberField
        label="Length"
        value={lengthOf(scene)}
        min={1}
        max={30_000}
        whole
        onChange={(to) => setLength(scene, to)}
      />
    </Section>
  );
}
