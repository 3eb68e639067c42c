import { RecitalButton, type Recital } from "../../dubbing/Conversation";
import { Button } from "../../ui/controls";
import { Choice } from "../../ui/fields";
import type { Character, TalkState } from "./speakers";
import { thePuppet, type Speaker } from "./useSpeaker";
import "./speaker.css";

const uses = { random: "", asked: " (on request)", never: " (unused)" };

const stateChoice = ({ name, use }: TalkState) => [name, name + uses[use]] as const;

function characterChoices(characters: readonly Character[]) {
  const hasNamesake = (speaker: string): boolean => characters.filter((each) => each.speaker === speaker).length > 1;
  const title = ({ speaker, name }: Character): string =>
    speaker && hasNamesake(speaker) ? `${speaker} (${name})` : speaker || name;
  const choices = characters.map((each) => [each.id, title(each)] as const);
  return [...choices.sort(([, a], [, b]) => a.localeCompare(b)), [thePuppet, "Puppet"] as const];
}

interface Props {
  speaker: Speaker;
  recital: Recital;
  /** Only while the line has an old version. */
  hearing?: { isOld: boolean; setOld: (isOld: boolean) => void };
}

/** The bar above a line's picture. */
export function SpeakerTools({ speaker, recital, hearing }: Props) {
  const { character, state, conversation, notes } = speaker;
  return (
    <>
      <div class="speaker-choice">
        <Choice
          label="Character"
          value={character?.id ?? thePuppet}
          choices={characterChoices(speaker.characters)}
          onChange={speaker.chooseCharacter}
        />
      </div>
      {character && state && character.states.length > 1 && (
        <Choice
          label="Talk"
          value={state.name}
          choices={character.states.map(stateChoice)}
          onChange={speaker.chooseState}
        />
      )}
      {(conversation.length > 1 || recital.isRunning) && <RecitalButton label="Whole conversation" recital={recital} />}
      {hearing && (
        <Button label="Hear the old line" pressed={hearing.isOld} onClick={() => hearing.setOld(!hearing.isOld)} />
      )}
      {notes.length > 0 && (
        <p class="hint speaker-note" role="note">
          {notes.join(" ")}
        </p>
      )}
    </>
  );
}
