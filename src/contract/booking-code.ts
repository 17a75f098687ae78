export const CODE_LENGTH = 8;

/** What the keys A to F give in the Russian layout. A scanner presses keys, whatever layout is on. */
const RUSSIAN_KEYS = 'ФИСВУА';

/** The booking code that this text would be, typed in either layout. */
export function asCode(typed: string): string | undefined {
  const code = typed.toUpperCase().replace(/./g, (key) => 'ABCDEF'[RUSSIAN_KEYS.indexOf(key)] ?? key);
  return code.length === CODE_LENGTH && /^[\dA-F]+$/.test(code) ? code : undefined;
}
