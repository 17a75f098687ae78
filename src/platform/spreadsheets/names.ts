const INITIALS = String.raw`\p{Lu}\. ?(?:\p{Lu}\.?)?`;
const WORD = String.raw`\p{Lu}\p{Ll}+(?:-\p{L}+)?`;
const PATRONYMIC = /(вич|вна|чна|Ильич|Кузьмич|Фомич|Лукич|оглы|кызы)$/u;
const SURNAME =
  /^\p{Lu}\p{Ll}{2,}([оеё]ва?|[иы]н|[сц]кий|[сц]кая|енко|[ую]к|ян|дзе|швили|[oe]va?|sk[iy]y?|skaya|enko)$/u;
const WITH_INITIALS = new RegExp(`^(${WORD} ${INITIALS}|${INITIALS} ?${WORD})$`, 'u');
const WORDS = new RegExp(`^${WORD}( ${WORD}){1,3}$`, 'u');

/** `Иванов И.И.` or `Иванов Иван Ильич`: nothing else is written so. */
export function isFullName(text: string): boolean {
  return WITH_INITIALS.test(text) || (WORDS.test(text) && text.split(' ').length > 2 && PATRONYMIC.test(text));
}

/** Also `Иванов Иван`. Only in Russian, where other names have one capital letter. */
export function looksLikePerson(text: string): boolean {
  return isFullName(text) || (WORDS.test(text) && /\p{Script=Cyrillic}/u.test(text));
}

/** Whether each line of a cell begins like a name of its own, so that they may not be one that is wrapped. */
export function maybeSeveral(lines: readonly string[]): boolean {
  return (
    lines.length > 1 && lines.every((line, at) => /^\p{Lu}\p{Ll}/u.test(line) && !/[,:/–—-]$/.test(lines[at - 1] ?? ''))
  );
}

/**
 * The names on the lines of a cell, where a long one may also be wrapped over two.
 * Undefined when the lines could be either.
 */
export function namesOnLines(lines: readonly string[]): string[] | undefined {
  const names: string[] = [];
  for (const written of lines) {
    const line = written.replace(/^(\d[.)]|[-–•]) (?=\p{Lu})/u, '');
    const last = names.at(-1);
    const joined = last === undefined ? false : continues(last, line);
    if (joined === undefined) return undefined;
    if (joined) names[names.length - 1] += ` ${line}`;
    else names.push(line);
  }
  return names.map((name) => name.replace(/,$/, ''));
}

function continues(above: string, line: string): boolean | undefined {
  const [aboveIsWord, lineIsWord] = [above, line].map((text) => !text.includes(' ') && !WITH_INITIALS.test(text));
  if (/\d/.test(above) && /\d/.test(line) && !/^\(|этаж|корп|floor/i.test(line)) return false;
  if (/^[\p{Ll}(\d№]/u.test(line) || isFullName(`${above} ${line}`)) return true;
  if (!aboveIsWord && !lineIsWord) return false;
  const [aboveWhole, lineWhole] = [above, line].map((text) => SURNAME.test(text) || isFullName(text));
  // Under a surname, one more word may be a first name or another surname, such as Ким.
  return aboveWhole && lineWhole ? false : undefined;
}
