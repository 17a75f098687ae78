import { Button, Checkbox, Group, Modal, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconPrinter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Person } from '../../../src/contract/people.ts';
import { api } from '../../ui/client.ts';
import { useAction } from '../../ui/queries.ts';
import { useGet } from '../../ui/reads.ts';
import { Loaded } from '../../ui/states.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { HandedOutChoice, RevokedList } from './handed-out-list.tsx';
import { PrintedSlips, SlipCard } from './slip-card.tsx';

export function CodeDialog({ person, onClose }: { person: Person; onClose: () => void }): ReactNode {
  const { t } = useTranslation(['people', 'roles']);
  const form = useForm({ initialValues: { resetAccess: person.hasCode, keep: [] as string[] } });
  const issue = useAction(() => api.post('/people/{id}/personal-code', { id: person.id, body: form.getValues() }));
  const { resetAccess, keep } = form.values;
  const handedOut = useGet('/people/{id}/handed-out', resetAccess ? { id: person.id } : null, { gcTime: 0 });

  if (!issue.data) {
    return (
      <FormDialog
        title={person.name}
        action={t(person.hasCode ? 'replaceCode' : 'issueCode')}
        busy={issue.isPending}
        disabled={resetAccess && !handedOut.data}
        onSubmit={form.onSubmit(() => issue.mutate())}
        onClose={onClose}
      >
        <Text>{t(person.hasCode ? 'replaceCodeHint' : 'issueCodeHint')}</Text>
        {person.hasCode && (
          <Checkbox
            label={t('resetAccess')}
            description={t('resetAccessHint')}
            {...form.getInputProps('resetAccess', { type: 'checkbox' })}
          />
        )}
        {resetAccess && (
          <Loaded query={handedOut}>
            {(all) => (
              <HandedOutChoice of={all} source="slip" keep={keep} onChange={(ids) => form.setFieldValue('keep', ids)} />
            )}
          </Loaded>
        )}
      </FormDialog>
    );
  }
  const { code, signInUrl, revoked } = issue.data;
  const slip = <SlipCard slip={{ ...person, code }} signInUrl={signInUrl} />;
  return (
    <Modal opened title={t('slips.one')} onClose={onClose} closeOnClickOutside={false}>
      <Stack>
        {slip}
        <Text c="dimmed" size="sm">
          {t('slips.shownOnceOne')}
        </Text>
        {revoked && <RevokedList of={revoked} />}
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
