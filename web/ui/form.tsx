import { Button, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode, SubmitEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { ProblemAlert } from './states.tsx';

export interface FormProps {
  /** For a form that takes the place of the button that opened it. It takes the keyboard's focus too. */
  heading?: string;
  hint?: string;
  /** The verb on the main button; "Save" unless given. */
  action?: string;
  danger?: boolean;
  /** The form is being sent. */
  busy: boolean;
  /** The form is not complete, or what it would do is not known yet. */
  disabled?: boolean;
  /** A refusal, shown above the buttons. */
  error?: unknown;
  /** On the left of the buttons. */
  aside?: ReactNode;
  /** The word on the button that leaves; "Cancel" unless given. */
  cancel?: string;
  /** One button, as wide as the form, for a visitor's thumb. */
  wide?: boolean;
  onSubmit: (event: SubmitEvent<HTMLFormElement>) => void;
  onCancel?: () => void;
  children?: ReactNode;
}

/** Fields, a refusal and the buttons. */
export function Form(props: FormProps): ReactNode {
  const { heading, hint, action, danger, busy, disabled, error, aside, cancel, wide, onSubmit, onCancel } = props;
  const { t } = useTranslation();
  function submit(event: SubmitEvent<HTMLFormElement>): void {
    // React carries the event out of a dialog, to any form that opened it.
    event.stopPropagation();
    event.preventDefault();
    if (!busy && !disabled) onSubmit(event);
  }
  const button = (
    <Button type="submit" color={danger ? 'red' : undefined} disabled={disabled} loading={busy} {...(wide && WIDE)}>
      {action ?? t('save')}
    </Button>
  );
  return (
    <form onSubmit={submit}>
      <Stack>
        {heading && (
          <Title order={3} tabIndex={-1} ref={takeFocus} style={{ outline: 'none' }}>
            {heading}
          </Title>
        )}
        {hint && <Text size="sm">{hint}</Text>}
        {props.children}
        <ProblemAlert error={error} />
        {wide ? (
          button
        ) : (
          <Group justify="flex-end" gap="xs">
            {aside}
            {onCancel && (
              <Button variant="default" ml="auto" onClick={onCancel}>
                {cancel ?? t('cancel')}
              </Button>
            )}
            {button}
          </Group>
        )}
      </Stack>
    </form>
  );
}

const WIDE = { size: 'md', h: 46 };

function takeFocus(heading: HTMLElement | null): void {
  heading?.focus();
}
