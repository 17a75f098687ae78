import { type ReactNode, useState } from 'react';
import { problemOf } from '../../../ui/api.ts';
import { AffectedPeople, type Aftermath, losesBooking } from '../affected-people.tsx';
import { Agreement } from '../agreement.tsx';
import { useDryRun } from '../dry-run.ts';
import { PlanWarnings } from '../warnings.tsx';
import { PreviewedDialog, type PreviewedDialogProps } from './previewed-dialog.tsx';

interface ChangeDialogProps extends Omit<PreviewedDialogProps, 'request' | 'preview'> {
  action: 'edit' | 'remove' | 'restore';
  /** Undefined while there is nothing to send. */
  body: object | undefined;
  /** Left out of the preview, which it does not change. */
  reason?: string;
}

/** Shows what a change of slots would do to each person, and saves only that. */
export function ChangeDialog({ action, body, reason, children, ...dialog }: ChangeDialogProps): ReactNode {
  const { plan } = dialog;
  const [agreed, setAgreed] = useState(false);
  const path = `${plan.path}/slots/${action}`;
  const asked = body && (action === 'edit' ? { ...body, askFirst: !agreed } : body);
  const preview = useDryRun<Aftermath>(path, asked);
  const { people = [], digest } = preview.answer ?? {};
  const needsAgreement = people.some(losesBooking) || problemOf(preview.error)?.reason === 'took_place';
  return (
    <PreviewedDialog {...dialog} request={{ path, body: { ...asked, reason, previewed: digest } }} preview={preview}>
      {children}
      <PlanWarnings plan={plan} of={preview.answer} />
      {people.length > 0 && <AffectedPeople plan={plan} people={people} maxHeight={260} />}
      {action === 'edit' && (agreed || needsAgreement) && <Agreement agreed={agreed} onChange={setAgreed} />}
    </PreviewedDialog>
  );
}
