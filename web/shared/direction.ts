// Which way a page, or a piece of text, is read.

const SCRIPTS = ["Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa"];
const RIGHT_TO_LEFT = new RegExp(SCRIPTS.map((script) => `\\p{Script=${script}}`).join("|"), "u");

export const hasRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/** By its script, since some languages, such as Kurdish and Punjabi, have one of each kind. */
export function directionOfLanguage(tag: string): "ltr" | "rtl" {
  try {
    return SCRIPTS.includes(new Intl.Locale(tag).maximize().script ?? "") ? "rtl" : "ltr";
  } catch {
    // A study's language may be a tag that this browser rejects.
    return "ltr";
  }
}

/** "auto" goes by the first letter, which is wrong for an Arabic sentence that opens with a name such as Python. */
export function directionOfText(text: string): "auto" | "rtl" {
  if (!RIGHT_TO_LEFT.test(text)) return "auto";
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  return 2 * words.filter((word) => RIGHT_TO_LEFT.test(word)).length > words.length ? "rtl" : "auto";
}
