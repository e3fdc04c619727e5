// Headlines, which word what the server found.
import type { Attendance, Difference, Factor, StratumBoard } from "./types";
import { factorLabel } from "./words";

/** Why the board can carry no claim, if it cannot. */
export const withheld = ({ verdict }: StratumBoard): string | undefined =>
  verdict?.code === "withheld" ? verdict.caveat?.text : undefined;

/** A finding that holds only if the rating model is right to add up the factors, where it has. */
export const ifSummed = (finding: string, ...groups: (Attendance | null)[]): string =>
  groups.some((group) => group?.summed) ? `${finding}, if the separate effects add up` : finding;

export const excludes = ({ low, high }: { low: number; high: number }, value: number): boolean =>
  low > value || high < value;

export function differenceHeadline(answer: Difference, scale: "winshare" | "elo"): string {
  const groups = [answer.first.attendance, answer.second.attendance];
  const [one, other] = [withheld(answer.first), withheld(answer.second)];
  if (one ?? other) return `No difference can be claimed: ${one === other ? "" : "in one group, "}${one ?? other}`;
  return ifSummed(countOfDifferences(answer, scale), ...groups);
}

function countOfDifferences(answer: Difference, scale: "winshare" | "elo"): string {
  const apart = answer.differences.filter((each) => excludes(each[scale], 0)).length;
  if (apart === 0) return "No model is rated clearly differently by the two groups";
  const of = `${apart} of ${answer.differences.length} models ${apart === 1 ? "is" : "are"}`;
  // One interval in twenty may miss zero by chance alone.
  return apart <= 0.05 * answer.differences.length + 0.5
    ? `${of} rated differently, which is about what chance would give`
    : `${of} rated differently by the two groups`;
}

/** The test is always of the whole study, even when only a part of it is drawn. */
export function factorFinding(
  { factor, evidence, caveat, sentence }: Pick<Factor, "factor" | "evidence" | "caveat" | "sentence">,
  part: string | undefined,
): { headline: string; detail?: string } {
  if (evidence === "unsure") return { headline: `No difference can be claimed: ${caveat?.text}` };
  const by = factorLabel(factor);
  if (part !== undefined) {
    return {
      headline: `There is no test of ${by} within this group (${part})`,
      detail:
        "The tests below the chart are of the whole study, which may not be like this group. To test a difference here, use Two groups.",
    };
  }
  const headline = {
    clear: `Preferences differ by ${by}`,
    weak: `No clear evidence that preferences differ by ${by}`,
    none: `No evidence that preferences differ by ${by}`,
  }[evidence];
  return { headline, detail: sentence };
}
