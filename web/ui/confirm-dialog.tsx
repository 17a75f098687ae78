import { Button, Group, Modal, Text } from '@mantine/core';
import i18next from 'i18next';
import type { ConfirmOptions } from './confirm.ts';
import { setLayer } from './layers.ts';

export function ask({ title, message, action, keep, danger }: ConfirmOptions): Promise<boolean> {
  const opener = document.activeElement;
  return new Promise((resolve) => {
    const answer = (yes: boolean) => (): void => {
      setLayer('confirm', null);
      if (opener instanceof HTMLElement) opener.focus();
      resolve(yes);
    };
    setLayer(
      'confirm',
      <Modal key="confirm" opened centered title={title} onClose={answer(false)} zIndex={350}>
        {message && <Text component="div">{message}</Text>}
        <Group justify="flex-end" mt="lg" gap="xs">
          <Button variant="default" onClick={answer(false)} data-autofocus>
            {keep ?? i18next.t('cancel')}
          </Button>
          <Button color={danger ? 'red' : undefined} onClick={answer(true)}>
            {action}
          </Button>
        </Group>
      </Modal>,
    );
  });
}
