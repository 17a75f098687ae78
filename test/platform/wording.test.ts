import { expect, test } from 'vitest';
import { wordsOf } from '../../src/platform/wording.ts';

test.each(['R&D <b>', '$& $$', '$t(footer)', '{{count}}', '{{title}} {{event}}'])(
  'the title %s stays text',
  (event) => {
    const subject = wordsOf('ru', 'letters')('several.subject', { title: 'Вы записаны', event, count: 5 });
    expect(subject).toBe(`Вы записаны: ${event}, 5 записей`);
  },
);
