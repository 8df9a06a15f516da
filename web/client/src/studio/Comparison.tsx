// A new model's confusion matrix, beside that of the model it started from.
import { labelName, plural } from "../ui/words";
import type { Outcome } from "./api";

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

function Matrix({ title, rows, outcome }: { title: string; rows: number[][]; outcome: Outcome }) {
  const truths = outcome.truths ?? [];
  const answers = outcome.answers ?? [];
  const right = sum(truths.map((truth, i) => rows[i]?.[answers.indexOf(truth)] ?? 0));
  return (
    <table class="matrix">
      <caption>
        <strong>{title}</strong>
        {right} of {sum(rows.flat())} right
      </caption>
      <thead>
        <tr>
          <td />
          {answers.map((answer) => (
            <th key={answer} scope="col">
              <span>{labelName(answer)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {truths.map((truth, i) => (
          <tr key={truth}>
            <th scope="row">{labelName(truth)}</th>
            {rows[i]?.map((count, j, row) => (
              <td key={j} class={answers[j] === truth ? "right" : "wrong"} style={{ "--share": count / sum(row) }}>
                {count}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Comparison({ name, outcome }: { name: string; outcome: Outcome }) {
  const { base, before, after, flattered, moving, retained, unused, kept_as } = outcome;
  return (
    <div class="stack">
      {before && after ? (
        <>
          <div class="matrices">
            <Matrix title={`Before: ${base}`} rows={before} outcome={outcome} />
            <Matrix title={`After: ${name}`} rows={after} outcome={outcome} />
          </div>
          <p class="fine">
            These pictures were held back for the test. A row is what you showed; a column, what was read.
          </p>
        </>
      ) : (
        !moving?.length && (
          <p class="fine">There are too few examples to hold any back, so how well it learnt is not known.</p>
        )
      )}
      {!!moving?.length && <p>Learnt as a movement: {moving.map(labelName).join(", ")}. Try it in the mirror.</p>}
      {!!flattered?.length && (
        <p class="notice">
          The score for {flattered.map(labelName).join(", ")} is probably too high: it was tested on the take that it
          learnt from. Record another take, ideally of someone else.
        </p>
      )}
      <p class="fine">
        It still reads {(100 * retained).toFixed(1)}% of the known moves, on held-out mannequin hands shaped like yours.
        {unused > 0 && ` ${plural(unused, "picture")} showed no hand or could not be read.`}
        {kept_as && ` The model that had this name is now ${kept_as}.`}
      </p>
    </div>
  );
}
