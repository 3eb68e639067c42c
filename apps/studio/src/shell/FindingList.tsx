import { fileName } from "../library/bytes";
import { findings } from "../workspace/findings";
import { jumpTo } from "../workspace/selection";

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
            {finding.message}
            <small class="fix">{finding.fix}</small>
            <small>{[finding.severity, fileName(finding.file), finding.member].filter(Boolean).join(" · ")}</small>
          </button>
        ))}
        {all.length > mostRows && <p class="hint">`troupe check` lists the other {all.length - mostRows}.</p>}
      </div>
    </details>
  );
}
