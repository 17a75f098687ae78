import { useIsMutating } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { refresh, useAction } from '../../../ui/queries.ts';
import type { DryRun } from '../dry-run.ts';
import { PlanProblem } from '../plan-problem.tsx';
import type { Plan } from '../plan.tsx';

export interface PreviewedDialogProps {
  plan: Plan;
  title: string;
  onSend: () => Promise<unknown>;
  /** Nothing is sent before its preview has been shown. */
  preview: DryRun<unknown>;
  verb: string;
  done: string;
  danger?: boolean;
  /** On the left of the buttons. */
  aside?: ReactNode;
  onSuccess?: () => void;
  close: () => void;
  children: ReactNode;
}

/** A refusal is shown in the dialog, with the calendar behind it read again: someone else may be the cause. */
export function PreviewedDialog({
  plan,
  title,
  onSend,
  preview,
  verb,
  done,
  danger,
  aside,
  onSuccess,
  close,
  children,
}: PreviewedDialogProps): ReactNode {
  const { t } = useTranslation('planning');
  // A specialist who is still being added is not in the request yet.
  const waiting = useIsMutating() > 0;
  const send = useAction(onSend, {
    done,
    onError: () => refresh(),
    onSuccess() {
      onSuccess?.();
      close();
    },
  });
  return (
    <FormDialog
      {...{ title, danger, aside }}
      size="lg"
      closeOnClickOutside
      action={verb}
      cancel={t('close')}
      disabled={waiting || !preview.current}
      busy={send.isPending}
      onSubmit={() => send.mutate()}
      onClose={close}
    >
      {children}
      <PlanProblem plan={plan} error={preview.error ?? send.error} />
    </FormDialog>
  );
}
