import { type ReactNode, useState } from 'react';
import { problemOf } from '../../../ui/api.ts';
import { postTo } from '../../../ui/client.ts';
import type { BodyOf } from '../../../ui/routes.ts';
import { AffectedPeople, losesBooking } from '../affected-people.tsx';
import { Agreement } from '../agreement.tsx';
import { useDryRun } from '../dry-run.ts';
import { PlanWarnings } from '../warnings.tsx';
import { PreviewedDialog, type PreviewedDialogProps } from './previewed-dialog.tsx';

/** A body is undefined while there is nothing to send. */
type Change = {
  [Action in 'edit' | 'remove' | 'restore']: {
    action: Action;
    body: BodyOf<'post', `/events/{id}/slots/${Action}`> | undefined;
  };
}['edit' | 'remove' | 'restore'];

type ChangeDialogProps = Omit<PreviewedDialogProps, 'onSend' | 'preview'> &
  Change & {
    /** Left out of the preview, which it does not change. */
    reason?: string;
  };

/** Shows what a change of slots would do to each person, and saves only that. */
export function ChangeDialog({ action, body, reason, children, ...dialog }: ChangeDialogProps): ReactNode {
  const { plan } = dialog;
  const [agreed, setAgreed] = useState(false);
  const change = postTo(`/events/{id}/slots/${action}`, { id: plan.eventId });
  const asked = body && (action === 'edit' ? { ...body, askFirst: !agreed } : body);
  const preview = useDryRun(change, asked);
  const { people = [], digest } = preview.answer ?? {};
  const needsAgreement = people.some(losesBooking) || problemOf(preview.error)?.reason === 'took_place';
  return (
    <PreviewedDialog
      {...dialog}
      onSend={() => change.send({ ...asked!, ...(reason && { reason }), previewed: digest })}
      preview={preview}
    >
      {children}
      <PlanWarnings plan={plan} of={preview.answer} />
      {people.length > 0 && <AffectedPeople plan={plan} people={people} maxHeight={260} />}
      {action === 'edit' && (agreed || needsAgreement) && <Agreement agreed={agreed} onChange={setAgreed} />}
    </PreviewedDialog>
  );
}
