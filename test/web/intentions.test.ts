import { expect, test } from 'vitest';
import { Intentions } from '../../web/ui/intentions.ts';

function page() {
  const intentions = new Intentions((error) => error === 'refused');
  const keys = [];
  const press = (what, outcome = 'answered') =>
    intentions
      .send(what, (key) => (keys.push(key), outcome === 'answered' ? Promise.resolve(key) : Promise.reject(outcome)))
      .catch(() => undefined);
  /** The keys sent so far, each as the number of its first use. */
  const sent = () => keys.map((key) => [...new Set(keys)].indexOf(key));
  return { intentions, press, sent };
}

test('a double click sends once, whether or not the answer has come between the clicks', async () => {
  const { intentions, press, sent } = page();
  const [first, second] = await Promise.all([press('write'), press('write')]);
  intentions.repeatedGesture = true;
  expect([second, await press('write')]).toEqual([first, first]);
  expect(sent()).toEqual([0]);
});

test.each([
  ['another try after a lost answer keeps the key', ['write lost', 'write lost', 'write'], [0, 0, 0]],
  ['the same thing after an answer is a second one', ['write', 'write'], [0, 1]],
  ['the same thing after a refusal is a second one', ['write refused', 'write'], [0, 1]],
  ['something else that failed meanwhile changes nothing', ['write lost', 'mark lost', 'write'], [0, 1, 0]],
  ['what was undone meanwhile is done anew', ['mark lost', 'undo', 'mark'], [0, 1, 2]],
])('%s', async (_story, presses, keys) => {
  const { press, sent } = page();
  for (const words of presses) await press(...words.split(' '));
  expect(sent()).toEqual(keys);
});

test('marking, undoing and marking again before any answer sends all three', async () => {
  const { press, sent } = page();
  await Promise.all([press('mark'), press('undo'), press('mark')]);
  expect(sent()).toEqual([0, 1, 2]);
});
