import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const PLURAL_FORMS = { en: ['one', 'other'], ru: ['one', 'few', 'many'] };
const PLURAL = /_(zero|one|few|many|other)$/;

const FOLDERS = ['web/locales', 'src/locales'];
const filesOf = (language) =>
  FOLDERS.flatMap((folder) => readdirSync(`${folder}/${language}`).map((file) => [file, folder]));

function flatten(words, prefix = '') {
  return Object.entries(words).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

async function wordsOf(language, file, folder = 'web/locales') {
  return new Map(
    flatten((await import(/* @vite-ignore */ `../../${folder}/${language}/${file.replace('.ts', '')}.ts`)).default),
  );
}

/** Each key, with plural forms folded together, and the values that it interpolates. */
function shapeOf(words) {
  const shape = {};
  for (const [key, text] of words) {
    const names = [...text.matchAll(/\{\{(\w+)/g)].map(([, name]) => name).filter((name) => name !== 'count');
    shape[key.replace(PLURAL, '')] = [...new Set(names)].sort();
  }
  return shape;
}

test('both languages have the same files', () => {
  expect(filesOf('ru')).toEqual(filesOf('en'));
});

test.each(filesOf('en'))('%s says the same things in both languages, with every plural form', async (file, folder) => {
  const words = { en: await wordsOf('en', file, folder), ru: await wordsOf('ru', file, folder) };
  expect(shapeOf(words.ru)).toEqual(shapeOf(words.en));
  for (const [language, forms] of Object.entries(PLURAL_FORMS)) {
    const counted = [...words[language].keys()].filter((key) => key.endsWith('_one'));
    const needed = counted.flatMap((key) => forms.map((form) => key.replace(PLURAL, `_${form}`)));
    expect(needed.filter((key) => !words[language].has(key))).toEqual([]);
  }
});

test('every key that a screen spells out has its wording', async () => {
  const missing = [];
  for (const file of readdirSync('web', { recursive: true }).filter((name) => name.endsWith('.tsx'))) {
    const source = readFileSync(`web/${file}`, 'utf8');
    const used = [...source.matchAll(/useTranslation\(\[?'([\w-]+)'/g)].map(([, namespace]) => namespace);
    for (const [, named, key] of source.matchAll(/\bt\('(?:([\w-]+):)?([\w.]+)'/g)) {
      const files = await Promise.all([...(named ? [named] : used), 'common'].map((name) => wordsOf('en', name)));
      if (!files.some((words) => words.has(key) || words.has(`${key}_one`))) missing.push(`${file}: ${key}`);
    }
  }
  expect(missing).toEqual([]);
});
