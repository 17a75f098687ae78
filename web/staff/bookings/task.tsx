import { Button, Group, Stack, Text, Title } from '@mantine/core';
import type { UseMutationResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/api.ts';
import { newKey } from '../../ui/intentions.ts';
import { refresh, useAction } from '../../ui/queries.ts';
import { ProblemAlert } from '../../ui/states.tsx';
import type { StaffEvent } from '../../ui/staff-event.ts';
import type { Booking } from './types.ts';

export interface TaskProps {
  booking: Booking;
  event: StaffEvent;
  onDone: () => void;
}

/**
 * Sends a form under one idempotency key for as long as it is open, so that pressing the button again after a lost
 * answer never takes or returns money twice. A refusal stays beside the form.
 */
export function useSendOnce<Answer>(
  path: string,
  options: { done?: string; onSuccess: (answer: Answer) => unknown },
): UseMutationResult<Answer, Error, object> {
  const [key] = useState(newKey);
  return useAction((body: object) => api.post<Answer>(path, body, { key }), {
    ...options,
    onError: () => void refresh(),
  });
}

interface TaskFrameProps {
  title?: string;
  hint?: string;
  /** The verb on the button. */
  action: string;
  danger?: boolean;
  sending: UseMutationResult<unknown, Error, object>;
  /** What to send; nothing while the form is incomplete. */
  body: object | null | false;
  onBack: () => void;
  children?: ReactNode;
}

export function TaskFrame({ title, hint, action, danger, sending, body, onBack, children }: TaskFrameProps): ReactNode {
  const { t } = useTranslation();
  return (
    <form
      onSubmit={(submit) => {
        // React passes a dialog's submit up to the form that opened it.
        if (submit.target !== submit.currentTarget) return;
        submit.preventDefault();
        if (body && !sending.isPending) sending.mutate(body);
      }}
    >
      <Stack>
        {title && (
          <Title order={3} tabIndex={-1} ref={takeFocus} style={{ outline: 'none' }}>
            {title}
          </Title>
        )}
        {hint && <Text size="sm">{hint}</Text>}
        {children}
        <ProblemAlert error={sending.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onBack}>
            {t('back')}
          </Button>
          <Button type="submit" color={danger ? 'red' : undefined} disabled={!body} loading={sending.isPending}>
            {action}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

/** The button that opened the form is gone, and the keyboard's place with it. */
function takeFocus(heading: HTMLElement | null): void {
  heading?.focus();
}
