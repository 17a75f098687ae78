const fold = (text: string): string => text.toLowerCase().replaceAll('ё', 'е');

/** Whether every typed word is in the text, blind to case and to the dots of ё. */
export function matches(text: string, typed: string): boolean {
  const folded = fold(text);
  return fold(typed)
    .split(/\s+/)
    .every((word) => folded.includes(word));
}
