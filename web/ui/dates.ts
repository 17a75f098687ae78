/** Whether a date field holds a whole, real date. It reports years such as 0002 while one is being typed. */
export function isDate(text: string | undefined): text is string {
  return /^2[01]\d\d-\d\d-\d\d$/.test(text ?? '') && new Date(text!).toJSON()?.startsWith(text!);
}
