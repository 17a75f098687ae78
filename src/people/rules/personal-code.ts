/** Crockford's base 32: no I, L, O or U, so nothing on a slip can be misread. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
/** Five bits each, 80 in all. */
export const CODE_LENGTH = 16;

const SAME_KEY = pairs('ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ', 'QWERTYUIOPASDFGHJKLZXCVBNM');
const SAME_SHAPE = pairs('АВЕЗКМНОРСТУХ', 'ABE3KMHOPCTYX');
const MISREAD = pairs('OILU', '011V');
const WHOLE_CODE = new RegExp(`^[${ALPHABET}]{${CODE_LENGTH}}$`);

/** One character from each random byte; 256 divides by 32, so none is favoured. */
export function codeFrom(random: Uint8Array): string {
  return Array.from(random, (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

export function inGroups(code: string): string {
  return code.replace(/(.{4})(?=.)/g, '$1-');
}

/**
 * The codes that this typing may mean. A Cyrillic letter is either the Latin one on the same key, typed in the wrong
 * layout, or the one it looks like, copied from the slip; "Р" is H or P. Nobody does both in one code.
 */
export function readingsOf(typed: string): string[] {
  const characters = [
    ...typed
      .normalize('NFKC')
      .toUpperCase()
      .replace(/[^\p{L}\p{N}]/gu, ''),
  ];
  const readings = [SAME_KEY, SAME_SHAPE].map((latin) =>
    characters
      .map((character) => latin.get(character) ?? character)
      .map((character) => MISREAD.get(character) ?? character)
      .join(''),
  );
  return [...new Set(readings)].filter((reading) => WHOLE_CODE.test(reading));
}

function pairs(from: string, to: string): Map<string, string> {
  return new Map([...from].map((character, place) => [character, to.charAt(place)]));
}
