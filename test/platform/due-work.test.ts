import { expect, test } from 'vitest';
import { workThrough } from '../../src/platform/due-work.ts';

const running = { stopping: new AbortController().signal };

function work(items, attempt, rest = {}) {
  const saved = [];
  const save = async (...what) => void saved.push(...what);
  return { saved, done: workThrough(running, { claim: async () => items, attempt, lanes: 2, save, ...rest }) };
}

test('an attempt that throws loses no other result, and holds back only what must follow it', async () => {
  const attempt = (item) => (item === 'a1' ? Promise.reject(new Error('Broken')) : Promise.resolve(item));
  const { saved, done } = work(['a1', 'b1', 'a2', 'b2', 'c1'], attempt, { subjectOf: (item) => item[0] });
  await expect(done).rejects.toThrow('Broken');
  expect([saved[0].sort(), saved[1]]).toEqual([
    ['b1', 'b2', 'c1'],
    ['a1', 'a2'],
  ]);
});

test('after a refusal of us all, or once the claim has run out, the rest is left untried', async () => {
  const refused = work([1, 2, 3, 4], async (item) => item, { lanes: 1, stopsBatch: (result) => result === 2 });
  const late = work([1, 2], async (item) => item, { stillOurs: () => false });
  await Promise.all([refused.done, late.done]);
  expect(refused.saved).toEqual([
    [1, 2],
    [3, 4],
  ]);
  expect(late.saved).toEqual([[], [1, 2]]);
});
