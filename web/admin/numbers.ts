/** A number as typed. Text that is not one stays text, so that the server can say what it wants instead. */
export type Typed = number | string | undefined;

// Scaling leaves binary dust, as in 0.07 * 100.
const tidy = (value: number): number => Number(value.toPrecision(15));

/** `scale` is 100 where a share is typed as a percentage. */
export function readNumber(text: string, scale = 1): Typed {
  const trimmed = text.trim();
  if (trimmed === "") return undefined;
  // Any other comma may be a decimal one, and guessing would be a thousand times out.
  const digits = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(trimmed) ? trimmed.replaceAll(",", "") : trimmed;
  return /^-?(\d+\.?\d*|\.\d+)$/.test(digits) ? tidy(Number(digits) / scale) : text;
}

export const printNumber = (value: unknown, scale = 1): string =>
  String(typeof value === "number" ? tidy(value * scale) : (value ?? ""));
