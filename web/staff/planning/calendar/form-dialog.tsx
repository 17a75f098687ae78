import { Button, Group, Modal, Stack } from '@mantine/core';
import { useIsMutating } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../../ui/api.ts';
import { refresh, useAction } from '../../../ui/queries.ts';
import type { DryRun } from '../dry-run.ts';
import { PlanProblem } from '../plan-problem.tsx';
import type { Plan } from '../plan.tsx';

export interface FormDialogProps {
  plan: Plan;
  title: string;
  /** What the button sends. */
  request: { path: string; body: object };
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
export function FormDialog({
  plan,
  title,
  request,
  preview,
  verb,
  done,
  danger,
  aside,
  onSuccess,
  close,
  children,
}: FormDialogProps): ReactNode {
  const { t } = useTranslation('planning');
  // A specialist who is still being added is not in the request yet.
  const waiting = useIsMutating() > 0;
  const send = useAction(() => api.post(request.path, request.body), {
    done,
    onError: () => refresh(),
    onSuccess() {
      onSuccess?.();
      close();
    },
  });
  return (
    <Modal opened onClose={close} title={title} size="lg">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          send.mutate();
        }}
      >
        <Stack gap="sm">
          {children}
          <PlanProblem plan={plan} error={preview.error ?? send.error} />
          <Group mt="xs" gap="xs" justify="flex-end">
            {aside}
            <Button variant="default" ml="auto" onClick={close}>
              {t('close')}
            </Button>
            <Button
              type="submit"
              color={danger ? 'red' : undefined}
              disabled={waiting || !preview.current}
              loading={send.isPending}
            >
              {verb}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
