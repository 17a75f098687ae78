import { useState } from 'react';
import type { Me } from '../../../src/contract/people.ts';
import type { Answers } from '../../../src/contract/questions.ts';
import { authorOf } from '../../ui/page-owner.ts';
import { recall, remember } from '../../ui/storage.ts';

export interface Draft {
  /** Whose it is, and for which event: the next person at a shared computer starts afresh. */
  owner: string;
  /** Those ticked under "Who is going?", once the person has changed that. */
  attendeeIds?: string[];
  phone: string;
  email: string;
  comment: string;
  answers: Answers;
  /** The version whose box was ticked. When the text changes, the box is empty again. */
  consentVersionId: string | null;
}

const BLANK = { attendeeIds: undefined, comment: '', answers: {}, consentVersionId: null };

let kept = JSON.parse(recall('sessionStorage', 'draft') ?? 'null') as Draft | null;

function keep(draft: Draft): Draft {
  remember('sessionStorage', 'draft', JSON.stringify(draft));
  return (kept = draft);
}

/** What the person has typed. It outlives going back, losing a race and reloading the page. */
export function useDraft(me: Me, eventId: string): [Draft, (changes: Partial<Draft>) => void] {
  const owner = `${authorOf(me)} ${eventId}`;
  const [draft, setDraft] = useState<Draft>(() => {
    if (kept?.owner !== owner) kept = null;
    return kept ?? { owner, phone: me.phone ?? '', email: me.emailShared ? '' : (me.email ?? ''), ...BLANK };
  });
  return [draft, (changes) => setDraft(keep({ ...draft, ...changes }))];
}

/** Contact data serves for the next booking too; consent is asked each time. */
export function finishDraft(): void {
  if (kept) keep({ ...kept, ...BLANK });
}
