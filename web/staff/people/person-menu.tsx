import { ActionIcon, Menu } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Person } from '../../../src/contract/people.ts';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { ErasureEffects } from '../../ui/erasure-effects.tsx';
import { useAction } from '../../ui/queries.ts';
import { routeUrl } from '../../ui/routes.ts';
import { CodeDialog } from './code-dialog.tsx';

export function PersonMenu({ person, onEdit }: { person: Person; onEdit: () => void }): ReactNode {
  const { t } = useTranslation('people');
  const { id, name, active } = person;
  const [issuing, setIssuing] = useState(false);
  const toggle = useAction(() => api.patch('/people/{id}', { id, body: { active: !active } }), { done: t('saved') });
  const erase = useAction(() => api.post('/people/{id}/erase', { id }), { done: t('erased') });
  const preview = useAction(() => api.get('/people/{id}/erasure', { id }), {
    refreshes: false,
    onSuccess: (effects) =>
      ask(
        'erase',
        <ErasureEffects {...effects} reader="staff">
          {t('eraseHint')}
        </ErasureEffects>,
        erase.mutate,
      ),
  });

  async function ask(verb: 'deactivate' | 'erase', message: ReactNode, run: () => void): Promise<void> {
    if (await confirm({ title: name, message, action: t(verb), danger: true })) run();
  }

  return (
    <>
      <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" size="lg" aria-label={t('actionsFor', { name })}>
            <IconDots size={18} aria-hidden />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={onEdit}>{t('edit')}</Menu.Item>
          {active && (
            <Menu.Item onClick={() => setIssuing(true)}>{t(person.hasCode ? 'replaceCode' : 'issueCode')}</Menu.Item>
          )}
          <Menu.Item
            onClick={() => (active ? void ask('deactivate', t('deactivateHint'), toggle.mutate) : toggle.mutate())}
          >
            {t(active ? 'deactivate' : 'activate')}
          </Menu.Item>
          <Menu.Item component="a" href={routeUrl('/people/{id}/data', { id })} download>
            {t('downloadData')}
          </Menu.Item>
          <Menu.Item color="red" onClick={() => preview.mutate()}>
            {t('erase')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {issuing && <CodeDialog person={person} onClose={() => setIssuing(false)} />}
    </>
  );
}
