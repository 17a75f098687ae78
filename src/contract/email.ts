import punycode from 'punycode/punycode.js';
import { withoutInvisibles } from './invisibles.ts';

// `%` and `!` are left out: an old relay reads them as a route to another host.
const WORD = "[\\p{L}\\p{M}\\p{N}#$&'*+/=?^_`{|}~-]+";
const LABEL = '[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}-]{0,62}';
const TOP_LABEL = '\\p{L}[\\p{L}\\p{M}]{1,62}';
/** Such as a Russian «а» in `ivanov`: a slip of the keyboard that nobody can see, and no mailbox has. */
const MIXED_ALPHABETS = '.*(?:[a-zA-Z][а-яёА-ЯЁ]|[а-яёА-ЯЁ][a-zA-Z])';
export const ADDRESS = new RegExp(`^(?!${MIXED_ALPHABETS})${WORD}(?:\\.${WORD})*@(?:${LABEL}\\.)+${TOP_LABEL}$`, 'u');
export const LONGEST_ADDRESS = 254;

/** One spelling for one mailbox, since people are found by it: `Ivan@xn--80a1acny.xn--p1ai` is `ivan@почта.рф`. */
export function spellAddress(typed: string): string {
  const address = withoutInvisibles(typed).trim().toLowerCase().normalize('NFC');
  try {
    return address.length > LONGEST_ADDRESS ? address : punycode.toUnicode(address);
  } catch {
    return address;
  }
}
