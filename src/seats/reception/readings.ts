/** What the keys A to F give in the Russian layout. A scanner presses keys, whatever layout is on. */
const RUSSIAN_KEYS = 'фисвуа';
const CODE_IN_ANY_LAYOUT = new RegExp(`^[\\da-f${RUSSIAN_KEYS}]{8}$`);

/** What was typed at the desk, and what else it may have been meant as. */
export function readingsOf(typed: string): string[] {
  const words = typed.toLowerCase();
  const readings = [words];
  if (CODE_IN_ANY_LAYOUT.test(words)) {
    readings.push(words.replace(/[^\da-f]/g, (key) => 'abcdef'.charAt(RUSSIAN_KEYS.indexOf(key))));
  }
  // The start of a Russian number as people say it: 8 900… is kept as +7 900….
  if (/^8[\s(-]*9\d\d[\d\s()-]*$/.test(words)) readings.push(`+7${words.slice(1)}`);
  return [...new Set(readings)];
}
