import { Button, Checkbox, Group, Modal, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconPrinter } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { IssuedCode } from '../../../src/contract/handed-out.ts';
import type { Person } from '../../../src/contract/people.ts';
import { api } from '../../ui/api.ts';
import { useAction, useGet } from '../../ui/queries.ts';
import { Loaded } from '../../ui/states.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { type HandedOut, HandedOutChoice, RevokedList } from './handed-out-list.tsx';
import { PrintedSlips, SlipCard } from './slip-card.tsx';

export function CodeDialog({ person, onClose }: { person: Person; onClose: () => void }): ReactNode {
  const { t } = useTranslation(['people', 'roles']);
  const form = useForm({ initialValues: { resetAccess: person.hasCode, keep: [] as string[] } });
  const issue = useAction(() =>
    api.post<Wire<typeof IssuedCode>>(`/people/${person.id}/personal-code`, form.getValues()),
  );
  const { resetAccess, keep } = form.values;
  const handedOut = useGet<HandedOut>(resetAccess ? `/people/${person.id}/handed-out` : null, undefined, { gcTime: 0 });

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
