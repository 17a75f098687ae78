import { Button, Group, Modal, Stack } from '@mantine/core';
import type { FormEventHandler, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

interface FormDialogProps {
  title: string;
  /** The verb on its button; "Save" unless given. */
  action?: string;
  busy: boolean;
  /** What the button would do is not known yet. */
  disabled?: boolean;
  onSubmit: FormEventHandler<HTMLFormElement>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, action, busy, disabled, onSubmit, onClose, children }: FormDialogProps): ReactNode {
  const { t } = useTranslation();
  return (
    <Modal opened title={title} onClose={onClose} closeOnClickOutside={false}>
      <form
        onSubmit={(event) => {
          // React carries the event out of the dialog, to any form that opened it.
          event.stopPropagation();
          onSubmit(event);
        }}
      >
        <Stack>
          {children}
          <Group justify="flex-end">
            <Button variant="default" onClick={onClose}>
              {t('cancel')}
            </Button>
            <Button type="submit" loading={busy} disabled={disabled}>
              {action ?? t('save')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
