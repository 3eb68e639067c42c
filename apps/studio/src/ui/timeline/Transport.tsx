import {
  looping,
  performance,
  playing,
  seek,
  speed,
  step,
  tickAt,
  time,
  togglePlaying,
} from "../../playback/transport";
import { Button } from "../controls";
import { Choice } from "../fields";

const speeds = [-1, 0.1, 0.25, 0.5, 1, 2].map((value) => [value, value < 0 ? "backwards" : `${value}×`] as const);

function Clock() {
  const { duration, rate, firstTick = 0 } = performance.value;
  return (
    <span class="clock" data-testid="clock">
      <b>{time.value.toFixed(2)}</b> / {duration.toFixed(2)} s · tick {firstTick + tickAt(time.value, rate)}
    </span>
  );
}

export function Transport() {
  const [label, icon] = playing.value ? (["Pause", "pause"] as const) : (["Play", "play"] as const);
  const toggleLoop = () => (looping.value = !looping.value);
  return (
    <>
      <Button compact icon="start" label="Go to the start" hint="Go to the start (Home)" onClick={() => seek(0)} />
      <Button compact icon="back" label="Step back" hint="Step back (←)" onClick={() => step(-1)} />
      <Button compact primary icon={icon} label={label} hint={`${label} (Space)`} onClick={togglePlaying} />
      <Button compact icon="forward" label="Step forward" hint="Step forward (→)" onClick={() => step(1)} />
      <Button compact icon="loop" label="Loop" hint="Loop (R)" pressed={looping.value} onClick={toggleLoop} />
      <Choice label="Speed" value={speed.value} choices={speeds} onChange={(value) => (speed.value = value)} />
      <Clock />
    </>
  );
}
