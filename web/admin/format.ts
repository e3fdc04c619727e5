export const NONE = "–";

export function money(amount: number, currency: string): string {
  // A study may name a currency that has no three-letter code, which Intl refuses.
  if (!/^[A-Za-z]{3}$/.test(currency)) return `${amount.toFixed(2)} ${currency}`;
  // With the no-break space that follows a code such as KES, a narrow box would break the figure instead.
  return amount.toLocaleString("en", { style: "currency", currency }).replace("\u00a0", " ");
}

/** In the currency of the models' prices, which has no name. */
export function tokenCost(amount: number): string {
  const digits = amount > 0 && amount < 0.1 ? 4 : 2;
  return amount.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export const percent = (share: number): string => `${(100 * share).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`;

export const withInterval = (share: number, low: number, high: number): string =>
  `${percent(share)} (${percent(low)} to ${percent(high)})`;

export const when = (time: string): string =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const minutes = (value: number | null): string => (value === null ? NONE : `${value.toFixed(1)} min`);

/** Turns one of the server's codes, such as `timed_out`, into words. */
export const spelled = (code: string): string =>
  code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replaceAll("_", " ");
