import type { z } from 'zod';
import {
  answerReader,
  type EmptiedRule,
  type RosterImport,
  type RosterImportQuery,
} from '../../../contract/imports.ts';
import type { Db } from '../../../platform/database/database.ts';
import { ACCESS_CHANGED } from '../../../platform/http/streams.ts';
import type { Act } from '../../../platform/journal.ts';
import { isKeyMissing } from '../../../platform/key/installation-key.ts';
import type { Platform } from '../../../platform/platform.ts';
import { checkedStamp } from '../../../platform/spreadsheets/previewed.ts';
import type { Upload } from '../../../platform/spreadsheets/upload.ts';
import type { Census } from '../../rules/plan-places.ts';
import type { RosterPlan } from '../../rules/plan-roster.ts';
import { applyRoster, type RosterOutcome } from '../apply-roster.ts';
import { type CancelBooking, cancelAll, comingBookings } from '../leavers.ts';
import { previewRoster } from './preview-roster.ts';
import { readRoster, type RosterFile } from './read-roster.ts';

export interface PeopleImport extends z.output<typeof RosterImportQuery> {
  upload: Upload;
  act: Act;
}

/** What an import needs of the folders above this one. */
export interface RosterEffects {
  emptiedRules: (db: Db, census: Census) => Promise<EmptiedRule[]>;
  cancelBooking: CancelBooking;
}

export async function importPeople(
  { db, database, settings, signals, key }: Platform,
  effects: RosterEffects,
  job: PeopleImport,
): Promise<RosterImport> {
  const { upload, act, dryRun, freeBookings } = job;
  const file = await readRoster(upload, settings.DEFAULT_COUNTRY, await unnumberedNames(db), act.now);
  const { outcome, leaverBookings, freedIds, stamp } = await database.transaction(async (tx) => {
    const outcome = await applyRoster(tx, key, act, file.people, {
      ...job,
      addsErased: answerReader({ same: job.addErased }),
      vet: dryRun && job.ask ? undefined : (plan) => refuseUnanswered(file, plan),
      onProgress: (done, total) => upload.report('saving', done / total),
    });
    // Those who left earlier count too, so sending the file again finishes an import that was cut short.
    const leavers = job.deactivateMissing ? outcome.plan.gone : outcome.plan.removed;
    // Read once the leavers are locked and deactivated, when they can book no more.
    const leaverBookings = await comingBookings(tx, idsOf(leavers), act.now);
    const freedIds = freeBookings ? idsOf(leaverBookings) : [];
    return { outcome, leaverBookings, freedIds, stamp: checkedStamp(effectsOf(outcome, freedIds), job.previewed) };
  });
  const { added, changed, removed, unchanged, returned, plan, census, shutOut } = outcome;
  if (shutOut.length > 0) signals.send(ACCESS_CHANGED, shutOut);
  const counts = {
    added,
    changed,
    removed,
    unchanged,
    returned: returned || undefined,
    leftOutErased: plan.erased.filter((row) => !row.added).length || undefined,
    freedBookings: (dryRun ? freedIds.length : await cancelAll(effects.cancelBooking, freedIds, act)) || undefined,
    erasedUnknown: (added > 0 && (await isKeyMissing(db))) || undefined,
  };
  if (!dryRun) return counts;
  const { ignoredColumns } = file;
  const emptiedRules = await effects.emptiedRules(db, census);
  return { ...counts, preview: { ...previewRoster(outcome), ignoredColumns, emptiedRules, leaverBookings, stamp } };
}

function refuseUnanswered({ people, faults, headings }: RosterFile, { doubts }: RosterPlan): void {
  const open = new Map(doubts.filter(({ same }) => same === null).map((doubt) => [doubt.row, doubt]));
  for (const person of people) {
    const doubt = open.get(person);
    if (!doubt) continue;
    const facts = { value: person.name, other: doubt.member.name, key: doubt.key };
    faults.add(person.row, headings.personnelNumber!, 'other_name', facts);
  }
  faults.refuseIfAny();
}

function effectsOf({ added, plan, renames }: RosterOutcome, freedIds: string[]): unknown {
  const renamed = renames.map(({ key }) => key).sort();
  const answered = plan.doubts.map(({ member }) => member);
  return [added, ...[plan.changed, plan.removed, answered].map((people) => idsOf(people).sort()), renamed, freedIds];
}

function idsOf(things: readonly { id: string }[]): string[] {
  return things.map(({ id }) => id);
}

/** Namesakes are left out: without a number, nothing says which of them a row means. */
async function unnumberedNames(db: Db): Promise<Set<string>> {
  const members = await db
    .selectFrom('people')
    .select('searchName')
    .where('kind', '=', 'member')
    .where('personnelNumber', 'is', null)
    .where('erasedAt', 'is', null)
    .groupBy('searchName')
    .having((people) => people.fn.countAll(), '=', 1)
    .execute();
  return new Set(members.map(({ searchName }) => searchName));
}
