// CSV has no types, so a spreadsheet guesses them. These marks stop the guess, and the reader takes them off again.

const FORMULA = /^['\s]*[=+\-@]|^[\t\r]/;
const WHOLE_NUMBER = /^(0|[1-9]\d{0,10})$/;
const NUMBER_OR_DATE = /^\d[\d\s.,:/eE%+-]*$/;

/** An apostrophe disarms a formula. A tab, which does not show, keeps `00417` or `1/2` from becoming a number or a date. */
export function guard(text: string): string {
  if (FORMULA.test(text)) return `'${text}`;
  return NUMBER_OR_DATE.test(text) && !WHOLE_NUMBER.test(text) ? `\t${text}` : text;
}

/** Also takes off what other programs write to the same end: `'00417` and `="00417"`. */
export function unguard(text: string): string {
  return text.replace(/^'(?=['\s]*[=+\-@]|\d)|^="([^"]*)"$/, '$1');
}
