import { findings } from "../workspace/findings";
import { placeOf } from "../workspace/messages";
import { jumpTo } from "../workspace/selection";
import { plainAdvice, plainMessage } from "../workspace/wording";

const mostRows = 200;

export function FindingList() {
  const all = findings.value;
  const tally = (["error", "warning", "note"] as const).map((severity) => {
    const count = all.filter((finding) => finding.severity === severity).length;
    return count > 0 && <span class={`badge ${severity}`}>{`${count} ${severity}${count === 1 ? "" : "s"}`}</span>;
  });
  return (
    <details class="findings" aria-label="Findings" open>
      <summary>Findings {all.length > 0 ? tally : <span class="badge fine">none</span>}</summary>
      <div class="scroll">
        {all.slice(0, mostRows).map((finding) => (
          <button
            type="button"
            class={`finding ${finding.severity}`}
            title={finding.code}
            onClick={() => jumpTo(finding)}
          >
            {plainMessage(finding.message)}
            <small class="fix">{plainAdvice(finding.fix)}</small>
            <small>{[finding.severity, placeOf(finding)].filter(Boolean).join(" · ")}</small>
          </button>
        ))}
        {all.length > mostRows && (
          <p class="hint">There are {all.length - mostRows} more. Close some files to see them.</p>
        )}
      </div>
    </details>
  );
}
