import { Button, Checkbox, Group, Modal, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconPrinter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Person } from '../../../src/contract/people.ts';
import { api } from '../../ui/api.ts';
import { useAction } from '../../ui/queries.ts';
import { useMe } from '../../ui/session.ts';
import { FormDialog } from './form-dialog.tsx';
import { PrintedSlips, SlipCard } from './slip-card.tsx';

export function CodeDialog({ person, onClose }: { person: Person; onClose: () => void }): ReactNode {
  const { t } = useTranslation('people');
  // An administrator who shut themselves out would leave the page before seeing their new code.
  const mayReset = useMe()?.id !== person.id && person.hasCode;
  const form = useForm({ initialValues: { resetAccess: mayReset } });
  const issue = useAction(() =>
    api.post<{ code: string; signInUrl: string }>(`/people/${person.id}/personal-code`, form.getValues()),
  );

  if (!issue.data) {
    return (
      <FormDialog
        title={person.name}
        action={t(person.hasCode ? 'replaceCode' : 'issueCode')}
        busy={issue.isPending}
        onSubmit={form.onSubmit(() => issue.mutate())}
        onClose={onClose}
      >
        <Text>{t(person.hasCode ? 'replaceCodeHint' : 'issueCodeHint')}</Text>
        {mayReset && (
          <Checkbox
            label={t('resetAccess')}
            description={t('resetAccessHint')}
            {...form.getInputProps('resetAccess', { type: 'checkbox' })}
          />
        )}
      </FormDialog>
    );
  }
  const { code, signInUrl } = issue.data;
  const slip = <SlipCard slip={{ ...person, code }} signInUrl={signInUrl} />;
  return (
    <Modal opened title={t('slips.one')} onClose={onClose} closeOnClickOutside={false}>
      <Stack>
        {slip}
        <Text c="dimmed" size="sm">
          {t('slips.shownOnceOne')}
        </Text>
        <Group justify="flex-end">
          <Button variant="default" onClick={onClose}>
            {t('done')}
          </Button>
          <Button leftSection={<IconPrinter size={18} aria-hidden />} onClick={() => print()}>
            {t('print')}
          </Button>
        </Group>
      </Stack>
      <PrintedSlips>{slip}</PrintedSlips>
    </Modal>
  );
}
